#include "report/page.h"

void page_append_close_up(Text *page, const Findings *findings, Map map) {
    if (findings_have_close_up(findings)) {
        text_append(page, "<figure>\n");
        map_append_svg(page, &map);
        text_append(page,
                    "<figcaption>The same from close by, where the cells are %.3g m."
                    "</figcaption></figure>\n",
                    sim_finest_level(findings->world->sim)->plan.shape.cell);
    }
}
