/* Finding what a misspelled word was meant to be. */
#include "base/suggest.h"

#include <string.h>

#include "base/text.h"

enum { LONGEST_NAME = 63 };

/* Letters added, dropped, changed or swapped with a neighbour, ignoring case. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    uint8_t cost[LONGEST_NAME + 1][LONGEST_NAME + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (!i || !j) {
                cost[i][j] = (uint8_t)(i + j);
                continue;
            }
            int best = cost[i - 1][j - 1] + (gk_lower(a[i - 1]) != gk_lower(b[j - 1]));
            best = GK_MIN(best, GK_MIN(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = GK_MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[a_length][b_length];
}

void gk_suggest(gk_suggestion *suggestion, const char *name)
{
    size_t word_length = strlen(suggestion->word), name_length = strlen(name);
    if (word_length > LONGEST_NAME || name_length > LONGEST_NAME)
        return;
    size_t distance = edit_distance(suggestion->word, word_length, name, name_length);
    bool close = distance <= (GK_MAX(word_length, name_length) + 2) / 3 ||
                 (name_length > 3 && strstr(suggestion->word, name)) ||
                 (word_length > 3 && strstr(name, suggestion->word));
    if (close && (!suggestion->nearest || distance < suggestion->distance)) {
        suggestion->nearest = name;
        suggestion->distance = distance;
    }
}
