/* Every call, field and constant that the release's header shows. */

#include <stdio.h>
#include <stdlib.h>
#include "klondike.h"

static const char *verdict(int64_t status) {
    return status == KLONDIKE_WINNABLE ? "winnable"
         : status == KLONDIKE_UNWINNABLE ? "unwinnable"
         : status == KLONDIKE_UNKNOWN ? "unknown"
         : status == KLONDIKE_ERROR ? "error" : "?";
}

int main(void) {
    static klondike_answer answer;
    void *memory = malloc(KLONDIKE_MEMORY);
    klondike_card deck[52];
    klondike_game dealt;
    char text[KLONDIKE_TEXT];

    klondike_shuffle(memory, 2, deck);
    for (int at = 0; at < 52; at++) printf("%d%c", deck[at], at < 51 ? ' ' : '\n');
    klondike_deal(&dealt, deck);
    puts(verdict(klondike_decide(memory, KLONDIKE_MEMORY, &dealt, &answer)));
    dealt.max_nodes = 1;
    puts(verdict(klondike_decide(memory, KLONDIKE_MEMORY, &dealt, &answer)));

    klondike_game game = {
        .draw = 1, .passes = 3, .worry_back = 1, .pass = 2, .foundations = {13, 10, 13, 10},
        .columns = {{.face_down = {1, {43}}, .face_up = {1, {47}}}, {.face_up = {.count = 1, .cards = {51}}}},
        .stock = {1, {49}}, .waste = {2, {45, 41}},
    };
    puts(verdict(klondike_solve(memory, KLONDIKE_LEAST_MEMORY, &game, &answer)));
    int homeward = 0;
    for (int at = 0; at < answer.length; at++) {
        klondike_move move = answer.moves[at];
        homeward += move.card != KLONDIKE_DRAW && move.card != KLONDIKE_REDEAL && move.column == 0;
    }
    printf("%d %d %s\n", homeward, answer.nodes >= 0, klondike_move_text((klondike_move){18, 3}, text));

    game.stock = (klondike_pile){2, {49, 45}};
    puts(verdict(klondike_decide(memory, KLONDIKE_MEMORY, &game, &answer)));
    puts(klondike_error_text(&answer, text));
    printf("%d %d\n", answer.fault != 0 && answer.pile >= 0, answer.card);
    free(memory);
}
