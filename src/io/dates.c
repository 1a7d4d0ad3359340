#include "io/dates.h"

#include "base/array.h"
#include "io/numbers.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

enum { MOST_NUMBERS = 7, LONGEST_NUMBER = 9 };

/* A spreadsheet counts days from 1899-12-30. Those from 1954 to 2119 are taken as dates. */
static const double spreadsheet_1970 = 25569;
static const double first_spreadsheet_day = 20000;
static const double last_spreadsheet_day = 80000;

/* Years of two digits from this one on are of the twentieth century, as POSIX has it. */
enum { CENTURY_PIVOT = 69 };

typedef struct Number {
    int value;
    int digits;
    char before; /* the last mark before it */
} Number;

typedef struct Spelling {
    Number numbers[MOST_NUMBERS];
    int count;
    int named_month;
    char meridiem; /* 'a', 'p' or 0 */
    Stamp stamp;
} Spelling;

static bool is_digit(char letter) {
    return isdigit((unsigned char)letter);
}

/* The word's place in a list that holds at least its first `least` letters; 0 if it has none. */
static int find_word(const char *word, const char *const *list, size_t least) {
    for (int index = 0; strlen(word) >= least && list[index]; index++) {
        if (strncmp(word, list[index], strlen(word)) == 0) {
            return index + 1;
        }
    }
    return 0;
}

static bool take_word(Spelling *spelling, const char **text) {
    static const char *const months[] = {"january",  "february", "march",  "april",     "may",
                                         "june",     "july",     "august", "september", "october",
                                         "november", "december", NULL};
    static const char *const days[] = {"monday", "tuesday",  "wednesday", "thursday",
                                       "friday", "saturday", "sunday",    NULL};
    static const char *const fillers[] = {"t", "h", "m", "at", "of", "st", "nd", "rd", "th", NULL};
    static const char *const greenwich[] = {"z", "utc", "gmt", NULL};
    Label word = {0};
    for (size_t length = 0; isalpha((unsigned char)**text); ++*text) {
        word.text[length] = (char)tolower((unsigned char)**text);
        length += length + 2 < sizeof word.text;
    }
    if (find_word(word.text, months, 3)) {
        spelling->named_month = find_word(word.text, months, 3);
    } else if (find_word(word.text, (const char *const[]){"am", "pm", NULL}, 1)) {
        spelling->meridiem = *word.text;
    } else if (find_word(word.text, greenwich, 1)) {
        spelling->stamp.has_zone = true;
    } else {
        /* Another zone's letters, such as CET, say nothing that is needed. */
        return find_word(word.text, days, 3) || find_word(word.text, fillers, 1) ||
               (spelling->count > 3 && strlen(word.text) <= 4 && strrchr(word.text, 't'));
    }
    return true;
}

static int digits_value(const char *text, int count) {
    int value = 0;
    for (int index = 0; index < count; index++) {
        value = 10 * value + text[index] - '0';
    }
    return value;
}

static int count_digits(const char *text) {
    return (int)strspn(text, "0123456789");
}

/* From its sign: +1, +01, +0100 or +01:00. */
static bool take_zone(Spelling *spelling, const char **text) {
    const char *digits = *text + 1;
    const int hour_digits = count_digits(digits) == 1 ? 1 : 2;
    const char *minutes = digits + hour_digits + (digits[hour_digits] == ':');
    const int minute_digits = count_digits(minutes) == 2 ? 2 : 0;
    const int zone = digits_value(digits, hour_digits) * SECONDS_PER_HOUR +
                     digits_value(minutes, minute_digits) * SECONDS_PER_MINUTE;
    spelling->stamp.has_zone = true;
    spelling->stamp.zone = **text == '-' ? -zone : zone;
    *text = minutes + minute_digits;
    return zone <= 14 * SECONDS_PER_HOUR;
}

/* Digits that run together are a year of four, at the start, and then pairs. */
static bool take_numbers(Spelling *spelling, const char **text, char before) {
    const int run = count_digits(*text);
    const int date_numbers = spelling->named_month ? 2 : 3;
    const bool is_fraction = spelling->count == date_numbers + 3;
    const bool splits =
        !is_fraction && (spelling->count == 0 ? run >= 8 : spelling->count >= date_numbers);
    for (const char *end = *text + run; *text < end;) {
        const int left = (int)(end - *text);
        const int digits = !splits ? left : spelling->count == 0 ? 4 : 2 - left % 2;
        if (spelling->count == MOST_NUMBERS || digits > LONGEST_NUMBER) {
            return false;
        }
        spelling->numbers[spelling->count++] =
            (Number){digits_value(*text, digits), digits, before};
        *text += digits;
    }
    return true;
}

static bool spell_out(const char *text, Spelling *spelling) {
    char mark = ' ';
    for (bool sound = true; *text;) {
        const bool after_time = spelling->count > (spelling->named_month ? 2 : 3);
        if (isalpha((unsigned char)*text)) {
            sound = take_word(spelling, &text);
        } else if (after_time && strchr("+-", *text) && is_digit(text[1])) {
            sound = take_zone(spelling, &text);
        } else if (is_digit(*text)) {
            sound = take_numbers(spelling, &text, mark);
        } else {
            mark = *text++;
            sound = strchr(" -/.:,_'", mark) != NULL;
        }
        if (!sound) {
            return false;
        }
    }
    return true;
}

int date_full_year(int two_digits) {
    return two_digits + (two_digits < CENTURY_PIVOT ? 2000 : 1900);
}

static int full_year(Number year) {
    if (year.digits != 2) {
        return year.digits == 4 ? year.value : 0;
    }
    return date_full_year(year.value);
}

static Date day_of(Spelling *spelling, DateOrder order) {
    const Number *at = spelling->numbers;
    const bool year_first = at[0].digits == 4;
    if (spelling->named_month) {
        return (Date){full_year(at[!year_first]), spelling->named_month, at[year_first].value, 0};
    }
    if (year_first) {
        return (Date){at[0].value, at[1].value, at[2].value, 0};
    }
    const bool month_first = order == DATES_MONTH_FIRST;
    spelling->stamp.hangs_on_order = at[1].before != '.';
    return (Date){full_year(at[2]), at[!month_first].value, at[month_first].value, 0};
}

/* NaN for a time that no clock shows. Parts of a second are dropped. */
static double time_of(const Spelling *spelling, const Number *at) {
    const int minutes = at[1].value;
    int hours = at[0].value;
    if (spelling->meridiem) {
        hours = hours > 12 ? 25 : hours % 12 + (spelling->meridiem == 'p' ? 12 : 0);
    }
    const double seconds = (hours * 60.0 + minutes) * SECONDS_PER_MINUTE + at[2].value;
    return minutes < 60 && at[2].value <= 60 && seconds <= SECONDS_PER_DAY ? seconds : NAN;
}

static bool parse_spelt(const char *text, DateOrder order, Stamp *stamp) {
    Spelling spelling = {0};
    if (!spell_out(text, &spelling) || spelling.count < (spelling.named_month ? 2 : 3)) {
        return false;
    }
    Date date = day_of(&spelling, order);
    date.seconds = time_of(&spelling, spelling.numbers + (spelling.named_month ? 2 : 3));
    if (!calendar_has(date) || isnan(date.seconds)) {
        return false;
    }
    *stamp = spelling.stamp;
    stamp->moment = calendar_moment(date);
    return true;
}

bool date_parse(const char *text, DateOrder order, Stamp *stamp) {
    double number = 0;
    if (!number_parse(text, &number)) {
        return parse_spelt(text, order, stamp);
    }
    const bool starts_with_year = strncmp(text, "19", 2) == 0 || strncmp(text, "20", 2) == 0;
    *stamp = (Stamp){0};
    if (is_spreadsheet_day(text, &number)) {
        const double step = strlen(text) > sizeof "45000.000000" ? 1 : SECONDS_PER_MINUTE;
        stamp->moment = round((number - spreadsheet_1970) * SECONDS_PER_DAY / step) * step;
        return true;
    }
    if (starts_with_year || strpbrk(text, "eE+-")) {
        return starts_with_year && !text[count_digits(text)] && parse_spelt(text, order, stamp);
    }
    stamp->moment = number < 1e11 ? number : floor(number / 1000);
    return stamp->moment >= 1e8 && stamp->moment < 4e9;
}

bool is_spreadsheet_day(const char *text, double *days) {
    return number_parse(text, days) && *days >= first_spreadsheet_day &&
           *days <= last_spreadsheet_day;
}

bool is_date(const char *text) {
    Stamp stamp;
    return date_parse(text, DATES_DAY_FIRST, &stamp) || date_parse(text, DATES_MONTH_FIRST, &stamp);
}
