#include "report/board.h"

/* Indices into the terminal's 256 colours. */
enum { LIGHT = 180, DARK = 137, LIGHT_MARKED = 149, DARK_MARKED = 107, WHITE_INK = 231, BLACK_INK = 16 };

static void draw_square(Text *out, const pf_position *position, unsigned square, BoardStyle style) {
    const bool light = (square / 8 + square % 8) % 2 == 1;
    const bool marked = style.highlighted >> square & 1;
    const bool white = position->colours[PF_WHITE] >> square & 1;
    const pf_piece piece = pf_position_piece_at(position, square);
    const char letter = (white ? "PNBRQK " : "pnbrqk ")[piece];
    if (style.colour) {
        const int shade = marked ? (light ? LIGHT_MARKED : DARK_MARKED) : (light ? LIGHT : DARK);
        text_format(out, "\033[1;48;5;%d;38;5;%dm %c \033[0m", shade, white ? WHITE_INK : BLACK_INK, letter);
        return;
    }
    const char *closing = marked ? "]" : square % 8 < 7 ? " " : "";
    text_format(out, "%c%c%s", marked ? '[' : ' ', piece == PF_NO_PIECE ? ":."[light] : letter, closing);
}

void board_draw(Text *out, const pf_position *position, BoardStyle style) {
    for (unsigned rank = 8; rank-- > 0;) {
        text_format(out, "%*s%u ", (int)style.indent, "", rank + 1);
        for (unsigned file = 0; file < 8; file++)
            draw_square(out, position, 8 * rank + file, style);
        text_add(out, "\n");
    }
    text_format(out, "%*s   a  b  c  d  e  f  g  h\n", (int)style.indent, "");
}
