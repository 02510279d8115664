/* The Klondike solver for C and C++. Written by klondike-solver 0.1.0. Link with klondike.o, for x86_64-unknown-linux-gnu.
 *
 * It allocates nothing and keeps nothing between calls. Each thread needs memory of its own.
 */
#ifndef KLONDIKE_H
#define KLONDIKE_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Sizes for the solver's memory, which must be aligned as malloc's is. It need not be zeroed.
 * Less than the usual makes hard games slower, and may leave one unknown. */
#define KLONDIKE_MEMORY 80735016
#define KLONDIKE_LEAST_MEMORY 14674728

/* Verdicts. UNWINNABLE is proved, and UNKNOWN means that a limit was reached. */
enum { KLONDIKE_ERROR, KLONDIKE_WINNABLE, KLONDIKE_UNWINNABLE, KLONDIKE_UNKNOWN };

/* 4 * (rank - 1) + suit, where an ace is 1, and the suits are clubs, diamonds, hearts, spades. */
typedef int8_t klondike_card;

typedef struct {
    int8_t count;
    klondike_card cards[24];
} klondike_pile;

typedef struct {
    int64_t max_nodes;      /* 0 for no limit */
    int32_t draw;           /* cards turned at a time */
    int32_t passes;         /* through the stock, or 0 for no limit */
    int32_t worry_back;     /* whether a card may return from a foundation */
    int32_t pass;           /* the one in progress, from 1 */
    int32_t foundations[4]; /* the heights of clubs, diamonds, hearts and spades */
    struct {
        klondike_pile face_down, face_up; /* each from the bottom up */
    } columns[7];
    klondike_pile stock; /* the next card first */
    klondike_pile waste; /* the top card last */
} klondike_game;

enum { KLONDIKE_DRAW = -1, KLONDIKE_REDEAL = -2 };

typedef struct {
    klondike_card card; /* it takes along all that lies on it; or KLONDIKE_DRAW or KLONDIKE_REDEAL */
    int8_t column;      /* from 1 to 7, or 0 for its foundation */
} klondike_move;

typedef struct {
    int64_t nodes;             /* what the search cost */
    int32_t fault, pile, card; /* for klondike_error_text */
    int32_t length;            /* how many moves there are, redeals included */
    klondike_move moves[16384];
} klondike_answer;

/* Write the deck of `klondike --seed`, for a seed from 0 to 4294967295. */
int64_t klondike_shuffle(void *memory, int64_t seed, klondike_card deck[52]);

/* Deal 28 cards by rows, and the rest to the stock. It sets every field: Draw 3, unlimited passes,
 * worrying back and no limit on nodes. Change those afterwards. */
int64_t klondike_deal(klondike_game *game, const klondike_card deck[52]);

/* The verdict, or KLONDIKE_ERROR for a position that breaks the rules. */
int64_t klondike_decide(void *memory, int64_t size, const klondike_game *game, klondike_answer *answer);

/* The same, with the moves of any win. They have been replayed, and are not the fewest. */
int64_t klondike_solve(void *memory, int64_t size, const klondike_game *game, klondike_answer *answer);

enum { KLONDIKE_TEXT = 128 }; /* room for any of these texts */

static inline char *klondike_append_(char *end, const char *more) {
    while ((*end = *more++)) end++;
    return end;
}

static inline char *klondike_append_card_(char *end, int card, char after) {
    const char name[] = {"A23456789TJQK"[card / 4], "CDHS"[card % 4], after, 0};
    return klondike_append_(end, name);
}

/* A move in our notation: draw, redeal, 5H:3 or 5H:F. */
static inline const char *klondike_move_text(klondike_move move, char text[KLONDIKE_TEXT]) {
    const char place[] = {"F1234567"[move.column], 0};
    if (move.card < 0) klondike_append_(text, move.card == KLONDIKE_DRAW ? "draw" : "redeal");
    else klondike_append_(klondike_append_card_(text, move.card, ':'), place);
    return text;
}

/* After KLONDIKE_ERROR, its place and its cause, like "column 3: 7H is in the game twice". */
static inline const char *klondike_error_text(const klondike_answer *answer, char text[KLONDIKE_TEXT]) {
    static const char *const piles[] = {
        "column 1",
        "column 1",
        "column 2",
        "column 2",
        "column 3",
        "column 3",
        "column 4",
        "column 4",
        "column 5",
        "column 5",
        "column 6",
        "column 6",
        "column 7",
        "column 7",
        "stock",
        "waste"};
    static const char *const faults[] = {
        "",
        "the solver has too little memory",
        "draw must be from 1 to 24",
        "a limit on passes or on nodes cannot be negative",
        "the pass must be from 1 to the number of passes",
        "foundations: four heights from 0 to 13 are needed",
        "a pile has from 0 to 24 cards",
        "a card is a number from 0 to 51",
        "is in the game twice",
        "is missing",
        "the last card of a column is always face up",
        "too many face-down cards; a column has at most 6, and a game 21",
        "cannot lie face up there: face-up cards build down in alternating colours",
        "the stock and waste hold more than 24 cards",
        "this is a bug in klondike-solver: its own moves do not replay"};
    char *end = text;
    if (answer->pile >= 0) end = klondike_append_(klondike_append_(end, piles[answer->pile]), ": ");
    if (answer->card >= 0) end = klondike_append_card_(end, answer->card, ' ');
    klondike_append_(end, faults[answer->fault]);
    return text;
}

#ifdef __cplusplus
}
#endif
#endif
