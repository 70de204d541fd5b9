// Right but slow solutions to the domino puzzle. The argument names the method.
#include <algorithm>
#include <iostream>
#include <set>
#include <string>
#include <vector>
using namespace std;

const int ROWS = 7, COLUMNS = 8, CELLS = ROWS * COLUMNS;
typedef pair<int, int> Pair;

int number[CELLS];
bool covered[CELLS];

vector<int> partnersOf(int cell) {
    vector<int> partners;
    if (cell % COLUMNS + 1 < COLUMNS) partners.push_back(cell + 1);
    if (cell + COLUMNS < CELLS) partners.push_back(cell + COLUMNS);
    return partners;
}

Pair dominoOn(int cell, int other) { return minmax(number[cell], number[other]); }

// Makes every tiling of the board, and only then looks at the numbers.
long everyTiling(int cell, vector<Pair> &laid) {
    while (cell < CELLS && covered[cell]) cell++;
    if (cell == CELLS) return set<Pair>(laid.begin(), laid.end()).size() == laid.size();
    long total = 0;
    for (int other : partnersOf(cell)) {
        if (covered[other]) continue;
        covered[other] = true;
        laid.push_back(dominoOn(cell, other));
        total += everyTiling(cell + 1, laid);
        laid.pop_back();
        covered[other] = false;
    }
    return total;
}

// Lays 0|0, then 0|1, and so on, each at every place that is free.
long byDomino(int index, const vector<vector<Pair>> &places) {
    if (index == (int)places.size()) return 1;
    long total = 0;
    for (auto [cell, other] : places[index]) {
        if (covered[cell] || covered[other]) continue;
        covered[cell] = covered[other] = true;
        total += byDomino(index + 1, places);
        covered[cell] = covered[other] = false;
    }
    return total;
}

vector<vector<Pair>> placesByDomino() {
    vector<vector<Pair>> places;
    for (int low = 0; low < ROWS; low++) {
        for (int high = low; high < ROWS; high++) {
            places.emplace_back();
            for (int cell = 0; cell < CELLS; cell++) {
                for (int other : partnersOf(cell)) {
                    if (dominoOn(cell, other) == Pair(low, high)) places.back().push_back({cell, other});
                }
            }
        }
    }
    return places;
}

// `copying-state` backtracks as a good solution does, but copies the used dominoes at every step.
long copyingState(int cell, set<Pair> used) {
    while (cell < CELLS && covered[cell]) cell++;
    if (cell == CELLS) return 1;
    long total = 0;
    for (int other : partnersOf(cell)) {
        if (covered[other] || !used.insert(dominoOn(cell, other)).second) continue;
        covered[other] = true;
        total += copyingState(cell + 1, used);
        covered[other] = false;
        used.erase(dominoOn(cell, other));
    }
    return total;
}

int main(int, char **arguments) {
    string method = arguments[1];
    int cases;
    cin >> cases;
    for (int index = 1; index <= cases; index++) {
        for (int &cell : number) cin >> cell;
        vector<Pair> laid;
        long count = method == "every-tiling" ? everyTiling(0, laid)
                   : method == "by-domino"    ? byDomino(0, placesByDomino())
                                              : copyingState(0, {});
        cout << "Case #" << index << '\n' << count << '\n';
    }
}
