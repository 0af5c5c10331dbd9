#include "client/tui/screens/records/reporting.h"

#include "base/text.h"

/* A row can change while the player types. */
static struct {
    Token run; /* empty for a report of the name */
    char name[NAME_SIZE];
} subject;

static void send_report(Ui *ui, const char *reason) {
    bool of_run = subject.run.text[0];
    ui_send(ui, (Message){MSG_FILE_REPORT, .file_report = {of_run ? subject.run.text : NULL,
                                                           of_run ? NULL : subject.name, reason}});
}

static void ask_why(Ui *ui) {
    ui_ask(ui, PROMPT_TEXT, subject.run.text[0] ? "Why report this run?" : "Why report this name?",
           CHAT_MAX_BYTES, send_report);
}

static void take_choice(Ui *ui, const char *key) {
    if (key[0] == '2')
        subject.run = (Token){""};
    if (key[0] == '1' || key[0] == '2')
        ask_why(ui);
}

void reporting_begin(Ui *ui, const char *run, const char *name) {
    text_copy(subject.run.text, sizeof subject.run.text, run ? run : "");
    text_copy(subject.name, sizeof subject.name, name);
    if (run)
        ui_ask(ui, PROMPT_ONE_KEY, formatted("Report 1 this run, or 2 the name %s?", name).text, 4,
               take_choice);
    else
        ask_why(ui);
}
