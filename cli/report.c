#include "cli.h"

static void print_json_text(const char *text) {
    putchar('"');
    for (; *text; text++)
        if ((unsigned char)*text < ' ' || *text == '"' || *text == '\\')
            printf("\\u%04x", (unsigned)*text);
        else
            putchar(*text);
    putchar('"');
}

void cli_report_name(cli_report *report, const char *name) {
    if (report->json) {
        fputs(report->started ? ", " : "{", stdout);
        print_json_text(name);
    } else {
        printf("%s%s", report->started ? "\n" : "", name);
    }
    fputs(": ", stdout);
    report->started = true;
}

void cli_report_fact(void *user, const char *name, const char *value, int is_text) {
    cli_report *report = user;
    cli_report_name(report, name);
    if (report->json && is_text)
        print_json_text(value);
    else
        fputs(value, stdout);
}

void cli_report_end(const cli_report *report) {
    puts(report->json ? "}" : "");
}
