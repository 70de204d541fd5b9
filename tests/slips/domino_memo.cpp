#include <algorithm>
#include <cstdio>
#include <map>
using namespace std;

typedef unsigned long long ull;

const int ROWS = 7, COLS = 8, CELLS = ROWS * COLS;

int board[CELLS];
int id[7][7];
map<pair<ull, int>, int> memo;

// The ways to finish, given the cells that are filled and the dominoes that are taken.
int countWays(ull filled, int taken) {
    int pos = 0;
    while (pos < CELLS && (filled >> pos & 1)) pos++;
    if (pos == CELLS) return 1;

    pair<ull, int> key(filled, taken);
    if (memo.count(key)) return memo[key];

    int total = 0;
    if (pos % COLS != COLS - 1 && !(filled >> (pos + 1) & 1)) {
        int across = 1 << id[board[pos]][board[pos + 1]];
        if (!(taken & across)) {
            total += countWays(filled | (3ULL << pos), taken | across);
        }
    }
    if (pos + COLS < CELLS) {
        int down = 1 << id[board[pos]][board[pos + COLS]];
        if (!(taken & down)) {
            ull both = (1ULL << pos) | (1ULL << (pos + COLS));
            total += countWays(filled | both, taken | down);
        }
    }
    return memo[key] = total;
}

int main() {
    int next = 0;
    for (int i = 0; i <= 6; i++) {
        for (int j = i; j <= 6; j++) {
            id[i][j] = id[j][i] = next++;
        }
    }

    int tests;
    scanf("%d", &tests);
    for (int t = 0; t < tests; t++) {
        for (int r = 0; r < ROWS; r++) {
            for (int c = 0; c < COLS; c++) {
                scanf("%d", &board[r * COLS + c]);
            }
        }
        memo.clear();
        printf("Case #%d\n%d\n", t + 1, countWays(0, 0));
    }
    return 0;
}
