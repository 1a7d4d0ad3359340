#include "site/budget.h"

/* In 2D the steps are far cheaper, but there are as many. Nested grids spend a third on the land
 * round what is asked about. */
static const double usual_budget = 300000;
static const double usual_nested_budget = 450000;
static const double usual_flat_budget = 60000;

/* The steady wind alone costs no more than some hundreds of steps. */
static const double usual_steady_budget = 1000000;

static const double margin_share = 1.0 / 8;
static const double least_margin_budget = 1500;

double budget_of(const Settings *settings, bool is_nested) {
    const DomainSettings *domain = &settings->domain;
    return domain->budget.given                                      ? domain->budget.value
           : domain->section.present || domain->size.dimensions == 2 ? usual_flat_budget
           : settings->time.is_steady                                ? usual_steady_budget
           : is_nested                                               ? usual_nested_budget
                                                                     : usual_budget;
}

double budget_of_margin(const DomainSettings *domain) {
    const double usual = domain->size.dimensions == 2 ? usual_flat_budget : usual_budget;
    return fmax(margin_share * (domain->budget.given ? domain->budget.value : usual),
                least_margin_budget);
}

double round_cell(double length) {
    static const double figures[] = {1, 1.25, 1.5, 2, 2.5, 3, 4, 5, 6, 7.5};
    enum { FIGURES = sizeof figures / sizeof *figures, FINEST_POWER = -6 };
    for (int step = 0;; step++) {
        const int power = FINEST_POWER + step / FIGURES;
        const double cell =
            figures[step % FIGURES] * pow(10, max_int(power, 0)) / pow(10, max_int(-power, 0));
        if (!(cell < length)) {
            return cell;
        }
    }
}

double next_round_cell(double length) {
    return round_cell(1.001 * length);
}

double cells_of_domain(const DomainSettings *domain) {
    const Vec3 size = domain->size.length;
    return round(size.x / domain->cell) * fmax(round(size.y / domain->cell), 1) *
           round(size.z / domain->cell);
}
