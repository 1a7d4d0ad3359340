#include "base/units.h"

#include <math.h>
#include <pthread.h>
#include <udunits2.h>

/* The parser, its status and its handler of messages are global. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static ut_system *database;

static void take_lock(void) {
    pthread_mutex_lock(&lock);
}

static void give_lock(void) {
    pthread_mutex_unlock(&lock);
}

/* A copy of the process must not start with the lock held by a thread that it lacks. */
static void guard_forks(void) {
    pthread_atfork(take_lock, give_lock, give_lock);
}

static ut_error_message_handler enter(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, guard_forks);
    take_lock();
    const ut_error_message_handler others = ut_set_error_message_handler(ut_ignore);
    database = database ? database : ut_read_xml(NULL);
    return others;
}

static void leave(ut_error_message_handler others) {
    ut_set_error_message_handler(others);
    give_lock();
}

flurry_status units_load(flurry_error *error) {
    const ut_error_message_handler others = enter();
    const bool is_loaded = database != NULL;
    leave(others);
    return is_loaded ? FLURRY_OK
                     : FAIL(error, FLURRY_NO_RESOURCES,
                            "the database of UDUNITS-2 cannot be read; install it, or give its "
                            "path in UDUNITS2_XML_PATH");
}

/* UDUNITS also converts to a reciprocal, and from a logarithm. */
static bool take_if_linear(const cv_converter *converter, Conversion *conversion) {
    const double far = 0x1p20;
    const double offset = cv_convert_double(converter, 0);
    const double factor = (cv_convert_double(converter, far) - offset) / far;
    const double half = (cv_convert_double(converter, far / 2) - offset) / far;
    *conversion = (Conversion){factor, offset};
    return isnormal(factor) && factor > 0 && fabs(2 * half / factor - 1) < 1e-6;
}

bool units_convert(const char *from, const char *to, Conversion *conversion) {
    const ut_error_message_handler others = enter();
    ut_unit *source = database && *from ? ut_parse(database, from, UT_UTF8) : NULL;
    ut_unit *target = source ? ut_parse(database, to, UT_UTF8) : NULL;
    cv_converter *converter = target ? ut_get_converter(source, target) : NULL;
    const bool is_known = converter && take_if_linear(converter, conversion);
    cv_free(converter);
    ut_free(target);
    ut_free(source);
    leave(others);
    return is_known;
}
