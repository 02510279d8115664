/* Does what exported.js does. Each game is its fields as numbers, with a count before each pile. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "klondike.h"

static klondike_game games[100000];
static klondike_answer answer;

static int next(void) {
    int number;
    return scanf("%d", &number) == 1 ? number : 0;
}

static void read_pile(klondike_pile *pile) {
    pile->count = next();
    for (int at = 0; at < pile->count; at++) pile->cards[at % sizeof pile->cards] = next();
}

int main(void) {
    const char *verdicts[] = {"error", "winnable", "unwinnable", "unknown"};
    char text[KLONDIKE_TEXT], *memory = malloc(KLONDIKE_MEMORY);
    for (int at = 0; at < KLONDIKE_MEMORY; at++) memory[at] = at * 7 % 251; /* it need not be zeroed */
    int count = next();
    for (klondike_game *game = games; game < games + count; game++) {
        game->max_nodes = next(), game->draw = next(), game->passes = next();
        game->worry_back = next(), game->pass = next();
        for (int suit = 0; suit < 4; suit++) game->foundations[suit] = next();
        for (int at = 0; at < 7; at++) {
            read_pile(&game->columns[at].face_down);
            read_pile(&game->columns[at].face_up);
        }
        read_pile(&game->stock);
        read_pile(&game->waste);

        int verdict = klondike_decide(memory, KLONDIKE_MEMORY, game, &answer);
        if (verdict != klondike_solve(memory, KLONDIKE_MEMORY, game, &answer)) return 1;
        if (verdict == KLONDIKE_ERROR) printf("error %s", klondike_error_text(&answer, text));
        else printf("%s %lld", verdicts[verdict], (long long)answer.nodes);
        for (int at = 0; at < answer.length; at++) printf(" %s", klondike_move_text(answer.moves[at], text));
        printf("\n");
    }
    clock_t start = clock();
    for (int at = 0; at < count; at++) klondike_decide(memory, KLONDIKE_MEMORY, &games[at], &answer);
    printf("%f\n", (double)(clock() - start) / CLOCKS_PER_SEC);
}
