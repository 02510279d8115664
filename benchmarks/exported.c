/* Does what exported.js does. Each request is a call's name and then numbers: see exports.py. */
#define _POSIX_C_SOURCE 199309L
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "klondike.h"

enum { MOST_HINTS = 2000 };

static const char *verdicts[] = {"error", "winnable", "unwinnable", "unknown"};
static const char *grades[] = {"", "easy", "medium", "hard", "expert"};

static char *memory, words[1 << 20], *end_of_words, text[KLONDIKE_TEXT];
static klondike_game game;
static klondike_rules rules;
static klondike_order order;
static klondike_scale scale;
static klondike_answer answer, played;
static int64_t score;

static long long next(void) {
    long long number;
    return scanf("%lld", &number) == 1 ? number : 0;
}

static void read_pile(klondike_pile *pile) {
    pile->count = next();
    for (int at = 0; at < pile->count; at++) pile->cards[at % sizeof pile->cards] = next();
}

static void read_request(void) {
    game.max_nodes = next(), game.draw = next(), game.passes = next();
    game.worry_back = next(), game.pass = next();
    for (int suit = 0; suit < 4; suit++) game.foundations[suit] = next();
    for (int at = 0; at < 7; at++) {
        read_pile(&game.columns[at].face_down);
        read_pile(&game.columns[at].face_up);
    }
    read_pile(&game.stock);
    read_pile(&game.waste);
    score = next();
    rules.spaces = next(), rules.build = next(), rules.scoring = next(), rules.goal.cards = next();
    for (int suit = 0; suit < 4; suit++) rules.goal.heights[suit] = next();
    for (int rank = 1; rank <= 13; rank++) rules.goal.of_rank[rank] = next();
    order.seed = next(), order.max_seeds = next();
    order.least_hardness = next(), order.most_hardness = next(), order.difficulty = next();
}

static void say(const char *format, ...) {
    va_list more;
    va_start(more, format);
    end_of_words += vsprintf(end_of_words, format, more);
    va_end(more);
}

static void say_moves(void) {
    for (int at = 0; at < answer.length; at++) say(" %s", klondike_move_text(answer.moves[at], text));
}

static void say_pile(klondike_pile pile, const char *after) {
    for (int at = 0; at < pile.count; at++) {
        int card = pile.cards[at];
        if (card == KLONDIKE_UNSEEN) say("??");
        else say("%c%c", "A23456789TJQK"[card / 4], "CDHS"[card % 4]);
    }
    say(after);
}

static int64_t legal_moves(void) {
    if (!klondike_legal_moves(memory, KLONDIKE_MEMORY, &game, &rules, &answer)) return KLONDIKE_ERROR;
    for (klondike_move *move = answer.moves; move < answer.moves + answer.length; move++) {
        klondike_game after = game;
        int64_t points = score;
        klondike_play(memory, KLONDIKE_MEMORY, &after, &rules, move, &points, &played);
        say(" %s %lld %d", klondike_move_text(*move, text), (long long)points, after.pass);
        for (int suit = 0; suit < 4; suit++) say(" %d", after.foundations[suit]);
        say(" ");
        for (int at = 0; at < 7; at++) {
            say_pile(after.columns[at].face_down, "/");
            say_pile(after.columns[at].face_up, "/");
        }
        say_pile(after.stock, "/");
        say_pile(after.waste, "");
    }
    return KLONDIKE_DONE;
}

static int64_t hints(int is_fair, int most) {
    for (int count = 0; count < most && (!count || answer.length); count++) {
        double chance;
        int64_t result = is_fair ? klondike_fair_hint(memory, KLONDIKE_MEMORY, &game, &rules, &chance, &answer)
                                 : klondike_hint(memory, KLONDIKE_MEMORY, &game, &rules, &answer);
        if (result == KLONDIKE_ERROR) return result;
        if (is_fair) say(" %.0f", chance < 0 ? chance : chance * (1LL << 52));
        else say(" %s", verdicts[result]);
        say_moves();
        say(" ;");
        for (int at = 0; at < answer.length; at++) {
            klondike_play(memory, KLONDIKE_MEMORY, &game, &rules, &answer.moves[at], &score, &played);
        }
    }
    return KLONDIKE_DONE;
}

static int64_t solved(int64_t verdict) {
    say(" %s %lld", verdicts[verdict], (long long)answer.nodes);
    say_moves();
    return verdict;
}

static int64_t respond(const char *call) {
    int64_t result;
    klondike_rating rating;
    klondike_standing standing = {0, 0, 0};
    if (!strcmp(call, "quick")) return solved(klondike_quick_win(memory, KLONDIKE_MEMORY, &game, &rules, &answer));
    if (!strcmp(call, "short")) return solved(klondike_short_win(memory, KLONDIKE_MEMORY, &game, &rules, &answer));
    if (!strcmp(call, "moves")) return legal_moves();
    if (!strncmp(call, "hint", 4)) return hints(0, call[4] ? MOST_HINTS : 1);
    if (!strncmp(call, "fair", 4)) return hints(1, call[4] ? MOST_HINTS : 1);
    if (!strcmp(call, "decide")) {
        result = klondike_verdict(memory, KLONDIKE_MEMORY, &game, &rules, &answer);
        say(" %s", verdicts[result]);
    } else if (!strcmp(call, "status")) {
        result = klondike_status(memory, KLONDIKE_MEMORY, &game, &rules, &standing, &answer);
        say(" %d %d %d", standing.won, standing.stuck, standing.can_finish);
        say_moves();
    } else if (!strcmp(call, "grade")) {
        result = klondike_grade(memory, KLONDIKE_MEMORY, &game, &rules, &scale, &rating, &answer);
        say(" %s", verdicts[result]);
        if (result == KLONDIKE_WINNABLE) say(" %s %.1f %d", grades[rating.difficulty], rating.hardness, rating.length);
    } else {
        result = klondike_generate(memory, KLONDIKE_MEMORY, &game, &rules, &order, &scale, &rating, &answer);
        if (result != KLONDIKE_WINNABLE) say(" none");
        else say(" %lld %s %.1f %d", (long long)rating.seed, grades[rating.difficulty], rating.hardness, rating.length);
    }
    return result;
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + time.tv_nsec / 1e9;
}

/* With any argument the memory is left as malloc gives it, for a tool that finds reads of that. */
int main(int argument_count, char **arguments) {
    char call[20];
    memory = malloc(KLONDIKE_MEMORY);
    for (int at = 0; at < KLONDIKE_MEMORY && argument_count == 1; at++) memory[at] = at % 251 * 7; /* it need not be zeroed */
    while (arguments && scanf("%19s", call) == 1) {
        read_request();
        *(end_of_words = words) = 0;
        double start = now();
        int64_t result = respond(call);
        printf("%.9f", now() - start);
        if (result == KLONDIKE_ERROR) printf(" error %s\n", klondike_error_text(&answer, text));
        else puts(words);
    }
}
