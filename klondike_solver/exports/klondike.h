/* The Klondike solver for C and C++. Written by klondike-solver $version. Link with $object.
 *
 * It allocates nothing and keeps nothing between calls. Each thread needs memory of its own.
 * A call that takes an answer returns KLONDIKE_ERROR for a bad game, rule or move, and
 * klondike_error_text then says why. Every line of moves that it gives has been replayed.
 * No pointer may be NULL.
 */
#ifndef KLONDIKE_H
#define KLONDIKE_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Sizes for the solver's memory, which must be aligned as malloc's is. It need not be zeroed.
 * Less than the usual makes hard games slower, and may leave one unknown or change a line. */
#define KLONDIKE_MEMORY $usual_size
#define KLONDIKE_LEAST_MEMORY $least_size

/* Verdicts. UNWINNABLE is proved, and UNKNOWN means that a limit was reached. */
enum { KLONDIKE_ERROR, KLONDIKE_WINNABLE, KLONDIKE_UNWINNABLE, KLONDIKE_UNKNOWN };

/* What a call that takes an answer returns, if it has no verdict and there is no error. */
enum { KLONDIKE_DONE = $done };

/* ---- A game ---- */

/* 4 * (rank - 1) + suit, where an ace is 1, and the suits are clubs, diamonds, hearts, spades. */
typedef int8_t klondike_card;

/* In place of a card that the player has not seen. Only the calls that say so take it. */
enum { KLONDIKE_UNSEEN = $unseen };

typedef struct {
    int8_t count;
    klondike_card cards[$pile_size];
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

enum { KLONDIKE_SPACES_KINGS, KLONDIKE_SPACES_ANY, KLONDIKE_SPACES_NONE };
enum { KLONDIKE_BUILD_ALTERNATE, KLONDIKE_BUILD_SUIT, KLONDIKE_BUILD_ANY };
enum { KLONDIKE_STANDARD, KLONDIKE_VEGAS };

/* A game's other rules. All zeroes are the standard game. */
typedef struct {
    int32_t spaces;  /* what may fill an empty column */
    int32_t build;   /* what a card may lie on */
    int32_t scoring; /* Vegas changes only the score, so set the game's passes too */
    struct {         /* unless it is all zeroes, to meet all of this is a win */
        int32_t cards;       /* so many cards are home */
        int32_t heights[4];  /* each foundation is so high: the nine of clubs is heights[0] = 9 */
        int32_t of_rank[14]; /* so many of a rank are home: three jacks are of_rank[11] = 3 */
    } goal;
} klondike_rules;

enum { KLONDIKE_DRAW = $draw, KLONDIKE_REDEAL = $redeal };

typedef struct {
    klondike_card card; /* it takes along all that lies on it; or KLONDIKE_DRAW or KLONDIKE_REDEAL */
    int8_t column;      /* from 1 to 7, or 0 for its foundation */
} klondike_move;

typedef struct {
    int64_t nodes;             /* what the search cost */
    int32_t fault, pile, card; /* for klondike_error_text */
    int32_t length;            /* how many moves there are, redeals included */
    klondike_move moves[$most_moves];
} klondike_answer;

/* ---- Dealing ---- */

/* Write the deck of `klondike --seed`, for a seed from 0 to 4294967295. It always returns 0. */
int64_t klondike_shuffle(void *memory, int64_t seed, klondike_card deck[52]);

/* Deal 28 cards by rows, and the rest to the stock. It sets every field: Draw 3, unlimited passes,
 * worrying back and no limit on nodes. Change those afterwards. It always returns 0. */
int64_t klondike_deal(klondike_game *game, const klondike_card deck[52]);

enum { KLONDIKE_EASY = 1, KLONDIKE_MEDIUM, KLONDIKE_HARD, KLONDIKE_EXPERT };

/* How hard a winnable deal is. */
typedef struct {
    double hardness;    /* the percentage of winnable deals that are easier, under the same rules */
    int64_t seed;       /* of a deal from klondike_generate */
    int32_t difficulty; /* each grade is a quarter of the scale of hardness */
    int32_t length;     /* of the answer's win, without its redeals */
} klondike_rating;

/* The scale of hardness for one set of rules. Zero it at first, and keep it between calls. They fill
 * it in when the rules change, which takes seconds for unusual rules or a goal. */
typedef struct {
    int64_t words[$scale_words];
} klondike_scale;

/* What a deal must be like. A 0 leaves a field open. */
typedef struct {
    int64_t seed;      /* the first to try */
    int64_t max_seeds; /* how many to try, or 0 for $usual_seeds */
    double least_hardness, most_hardness;
    int64_t difficulty;
} klondike_order;

/* Deal into a game the first winnable deal that is as ordered, and return KLONDIKE_WINNABLE. Set the
 * game's draw, passes, worry_back and max_nodes first. The answer has a win that is a few moves
 * longer than par. If no seed will do, it returns KLONDIKE_UNKNOWN, and the game is as it was. */
int64_t klondike_generate(void *memory, int64_t size, klondike_game *game, const klondike_rules *rules,
                          const klondike_order *order, klondike_scale *scale, klondike_rating *rating,
                          klondike_answer *answer);

/* The verdict. If the game is winnable, this fills in the rating, whose length is par. */
int64_t klondike_grade(void *memory, int64_t size, const klondike_game *game, const klondike_rules *rules,
                       klondike_scale *scale, klondike_rating *rating, klondike_answer *answer);

/* ---- Playing. These take KLONDIKE_UNSEEN. ---- */

/* Put every move that the rules allow in the answer, useful or not. */
int64_t klondike_legal_moves(void *memory, int64_t size, const klondike_game *game,
                             const klondike_rules *rules, klondike_answer *answer);

/* The score with which a game starts: 0, or in Vegas the stake less the pay for its cards home. */
int64_t klondike_starting_score(const klondike_game *game, const klondike_rules *rules);

/* Make a move, and add to the score. After an illegal move, neither has changed. The answer keeps
 * its moves, so you can play those one by one. */
int64_t klondike_play(void *memory, int64_t size, klondike_game *game, const klondike_rules *rules,
                      const klondike_move *move, int64_t *score, klondike_answer *answer);

typedef struct {
    int32_t won;        /* the game is won, or its goal is met */
    int32_t stuck;      /* no line turns a card, gets more home or wins, by proof */
    int32_t can_finish; /* nothing is face down, and the answer's draws and moves home win */
} klondike_standing;

/* Where a game stands. This looks at no face-down card of a column. */
int64_t klondike_status(void *memory, int64_t size, const klondike_game *game, const klondike_rules *rules,
                        klondike_standing *standing, klondike_answer *answer);

/* What to play now, by the cards that a player has seen: any draws, and then one card. No moves mean
 * that nothing useful is left. The chance is that of a win by such hints, from 0 to 1, or -1 if there
 * is no true estimate. */
int64_t klondike_fair_hint(void *memory, int64_t size, const klondike_game *game,
                           const klondike_rules *rules, double *chance, klondike_answer *answer);

/* ---- Knowing every card. These return the verdict. ---- */

/* What to play now, to keep the win or else to get the most cards home. */
int64_t klondike_hint(void *memory, int64_t size, const klondike_game *game, const klondike_rules *rules,
                      klondike_answer *answer);

/* The verdict alone. */
int64_t klondike_verdict(void *memory, int64_t size, const klondike_game *game,
                         const klondike_rules *rules, klondike_answer *answer);

/* The win of `klondike solve`, if there is one. */
int64_t klondike_short_win(void *memory, int64_t size, const klondike_game *game,
                           const klondike_rules *rules, klondike_answer *answer);

/* The first win that is found, which comes far sooner, and is about half as long again. */
int64_t klondike_quick_win(void *memory, int64_t size, const klondike_game *game,
                           const klondike_rules *rules, klondike_answer *answer);

/* klondike_verdict and klondike_quick_win for a game with no other rules. */
int64_t klondike_decide(void *memory, int64_t size, const klondike_game *game, klondike_answer *answer);
int64_t klondike_solve(void *memory, int64_t size, const klondike_game *game, klondike_answer *answer);

/* ---- Text ---- */

enum { KLONDIKE_TEXT = 128 }; /* room for any of these texts */

static inline char *klondike_append_(char *end, const char *more) {
    while ((*end = *more++)) end++;
    return end;
}

static inline char *klondike_append_card_(char *end, int card, char after) {
    const char name[] = {"$ranks"[card / 4], "$suits"[card % 4], after, 0};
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
        $piles};
    static const char *const faults[] = {
        $faults};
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
