#include "render/livesplit.h"

static void add_escaped(Buffer *out, const char *text) {
    for (; *text; text++)
        if (*text == '<' || *text == '>' || *text == '&')
            buffer_printf(out, "&#%d;", *text);
        else
            buffer_append(out, text, 1);
}

static void add_time(Buffer *out, uint32_t ms) {
    uint32_t hours = ms / 3600000;
    buffer_add_text(out, "<RealTime>");
    if (hours >= 24)
        buffer_printf(out, "%u.", hours / 24);
    buffer_printf(out, "%02u:%02u:%02u.%03u0000</RealTime>", hours % 24, ms / 60000 % 60,
                  ms / 1000 % 60, ms % 1000);
}

static void add_segment(Buffer *out, const Splits *best, const Splits *segments, uint32_t index) {
    buffer_add_text(out, "    <Segment>\n");
    if (index + 1 == best->count)
        buffer_add_text(out, "      <Name>Exit</Name>\n");
    else
        buffer_printf(out, "      <Name>Checkpoint %u</Name>\n", index + 1);
    buffer_add_text(out, "      <Icon />\n"
                         "      <SplitTimes>\n"
                         "        <SplitTime name=\"Personal Best\">");
    add_time(out, best->ms[index]);
    buffer_add_text(out, "</SplitTime>\n"
                         "      </SplitTimes>\n"
                         "      <BestSegmentTime>");
    add_time(out, segments->ms[index]);
    buffer_add_text(out, "</BestSegmentTime>\n"
                         "      <SegmentHistory />\n"
                         "    </Segment>\n");
}

void render_livesplit(const BoardOptions *board, uint32_t attempts, const Splits *best,
                      const Splits *segments, Buffer *out) {
    buffer_add_text(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                         "<Run version=\"1.7.0\">\n"
                         "  <GameIcon />\n"
                         "  <GameName>mazerace</GameName>\n"
                         "  <CategoryName>");
    add_escaped(out, board_title(board).text);
    buffer_add_text(out, " (");
    add_escaped(out, board_rules(board).text);
    buffer_printf(out,
                  ")</CategoryName>\n"
                  "  <Metadata>\n"
                  "    <Run id=\"\" />\n"
                  "    <Platform usesEmulator=\"False\" />\n"
                  "    <Region />\n"
                  "    <Variables />\n"
                  "  </Metadata>\n"
                  "  <Offset>00:00:00</Offset>\n"
                  "  <AttemptCount>%u</AttemptCount>\n"
                  "  <AttemptHistory />\n"
                  "  <Segments>\n",
                  attempts);
    for (uint32_t i = 0; i < best->count; i++)
        add_segment(out, best, segments, i);
    buffer_add_text(out, "  </Segments>\n"
                         "  <AutoSplitterSettings />\n"
                         "</Run>\n");
}
