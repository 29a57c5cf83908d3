/* From the words of a command line to a request. */
#include "cli.h"

#include <ctype.h>
#include <popt.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

meander_status cli_fail(cli_request *request, meander_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(request->error.message, sizeof request->error.message, format, arguments);
    va_end(arguments);
    return status;
}

const char *cli_value(const cli_request *request, const char *name) {
    for (int row = 0; cli_flags[row].name; row++)
        if (strcmp(cli_flags[row].name, name) == 0)
            return request->values[row];
    return NULL;
}

static meander_status out_of_memory(cli_request *request) {
    return cli_fail(request, MEANDER_NO_MEMORY, "out of memory");
}

static bool has_word(const char *words, const char *word) {
    size_t length = strlen(word);
    for (const char *at = words; (at = strstr(at, word)); at++)
        if ((at == words || at[-1] == ' ') && (at[length] == ' ' || !at[length]))
            return true;
    return false;
}

bool cli_takes(const cli_command *command, const cli_flag *flag) {
    return *flag->name && (has_word(command->flags, flag->name) || strcmp(flag->name, "help") == 0);
}

/* popt answers each flag with its row in cli_flags plus one. */
static void list_flags(const cli_command *command, struct poptOption *table) {
    for (int row = 0; cli_flags[row].name; row++) {
        const cli_flag *flag = &cli_flags[row];
        if (cli_takes(command, flag))
            *table++ = (struct poptOption){
                .longName = flag->name,
                .shortName = flag->letter,
                .argInfo = flag->argument ? POPT_ARG_STRING : POPT_ARG_NONE,
                .val = row + 1,
            };
    }
}

static meander_status take_flag(poptContext context, int row, cli_request *request) {
    const cli_flag *flag = &cli_flags[row];
    char *value = flag->argument ? poptGetOptArg(context) : strdup("true");
    free(request->values[row]);
    request->values[row] = value;
    if (!value)
        return out_of_memory(request);
    if (flag->is_local)
        return MEANDER_OK;
    return meander_options_set(request->options, flag->name, value, &request->error);
}

static meander_status take_operand(const cli_command *command, const char *word,
                                   cli_request *request) {
    if (!command->operand || request->operand)
        return cli_fail(request, MEANDER_INVALID, "did not expect '%s': see meander %s --help",
                        word, command->name);
    request->operand = strdup(word);
    if (!request->operand)
        return out_of_memory(request);
    if (!command->operand_option)
        return MEANDER_OK;
    return meander_options_set(request->options, command->operand_option, word, &request->error);
}

static meander_status refuse_flag(const cli_command *command, poptContext context, int code,
                                  cli_request *request) {
    const char *word = poptBadOption(context, POPT_BADOPTION_NOALIAS);
    /* A negative size looks like a flag, but the size is what is wrong. */
    if (command->operand_option && word[0] == '-' && isdigit((unsigned char)word[1])) {
        meander_status status = take_operand(command, word, request);
        if (status != MEANDER_OK)
            return status;
    }
    return cli_fail(request, MEANDER_INVALID, "%s: %s: see meander %s --help", word,
                    poptStrerror(code), command->name);
}

static meander_status take_words(const cli_command *command, poptContext context,
                                 cli_request *request) {
    meander_status status = MEANDER_OK;
    for (int code; status == MEANDER_OK && (code = poptGetNextOpt(context)) != -1;) {
        status = code < 0 ? refuse_flag(command, context, code, request)
                          : take_flag(context, code - 1, request);
        if (cli_value(request, "help")) {
            if (!request->is_silent)
                cli_print_help(command);
            return MEANDER_OK;
        }
    }
    const char *topic = command->topic ? poptGetArg(context) : NULL;
    if (status == MEANDER_OK && topic && strcmp(topic, command->topic) != 0)
        return cli_fail(request, MEANDER_INVALID, "expected %s, not '%s': see meander %s --help",
                        command->topic, topic, command->name);
    for (const char *word; status == MEANDER_OK && (word = poptGetArg(context));)
        status = take_operand(command, word, request);
    if (status == MEANDER_OK && command->operand && !request->operand)
        return cli_fail(request, MEANDER_INVALID, "%s needs %s, as in: meander %s %s",
                        command->name, command->operand, command->name, command->example);
    return status;
}

meander_status cli_request_parse(const cli_command *command, int argc, const char **argv,
                                 cli_request *request) {
    request->options = meander_options_new();
    if (!request->options)
        return out_of_memory(request);
    struct poptOption table[CLI_MAX_FLAGS] = {0};
    list_flags(command, table);
    poptContext context =
        poptGetContext("meander", argc - 1, argv + 1, table, POPT_CONTEXT_KEEP_FIRST);
    if (!context)
        return out_of_memory(request);
    meander_status status = take_words(command, context, request);
    poptFreeContext(context);
    return status;
}

void cli_request_clear(cli_request *request) {
    for (int row = 0; row < CLI_MAX_FLAGS; row++)
        free(request->values[row]);
    free(request->operand);
    meander_options_free(request->options);
    meander_cluster_free(request->cluster);
}
