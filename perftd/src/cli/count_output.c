#include "cli/count_output.h"

#include "cli/output.h"

bool count_output(const CountReport *report, const Arguments *arguments, Failure *failure) {
    if (report->resumed_units)
        output_note("resumed: %zu of %zu units were already counted", report->resumed_units, report->units);
    if (arguments_flag(arguments, "json"))
        return output_json(count_report_json(report), failure);
    Text text = {0};
    count_report_text(&text, report);
    return output_text(&text, failure);
}
