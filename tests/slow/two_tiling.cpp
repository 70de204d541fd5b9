// Right but slow solutions to Two-Tiling. The argument names the method.
#include <cstdint>
#include <iostream>
#include <set>
#include <string>
#include <vector>
using namespace std;

typedef uint64_t Cells;
typedef vector<pair<int, int>> Tile;

const int SIDE = 8;
const string LABELS = "!?0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

vector<Cells> copiesOf[2], laid[2];

vector<Cells> allCopies(Tile tile) {
    set<Cells> copies;
    for (int turn = 0; turn < 8; turn++) {
        for (auto &[r, c] : tile) swap(r, c), c = turn == 4 ? c : 2 - c;
        for (int top = -2; top < SIDE; top++) {
            for (int left = -2; left < SIDE; left++) {
                Cells cells = 0;
                for (auto [r, c] : tile) {
                    int row = top + r, column = left + c;
                    if (row >= 0 && row < SIDE && column >= 0 && column < SIDE) {
                        cells |= Cells(1) << (SIDE * row + column);
                    }
                }
                if (__builtin_popcountll(cells) == (int)tile.size()) copies.insert(cells);
            }
        }
    }
    return vector<Cells>(copies.begin(), copies.end());
}

Cells firstOf(Cells cells) { return cells & -cells; }

bool coverWithRight(Cells bare) {
    if (!bare) return true;
    for (Cells copy : copiesOf[1]) {
        if (!(copy & firstOf(bare)) || copy & ~bare) continue;
        laid[1].push_back(copy);
        if (coverWithRight(bare & ~copy)) return true;
        laid[1].pop_back();
    }
    return false;
}

// Makes every figure of `more` further copies of the left tile, and tries the right tile on it.
bool everyFigure(Cells figure, size_t from, int more) {
    if (!more) return coverWithRight(figure);
    for (size_t index = from; index < copiesOf[0].size(); index++) {
        if (copiesOf[0][index] & figure) continue;
        laid[0].push_back(copiesOf[0][index]);
        if (everyFigure(figure | copiesOf[0][index], index + 1, more - 1)) return true;
        laid[0].pop_back();
    }
    return false;
}

// `growing-anywhere` covers the first cell that only one board has. Unlike a good solution, it looks through every
// copy for those that fit there, and it does not keep the figure from growing backwards.
bool grow(Cells left, Cells right) {
    if (left == right) return true;
    Cells cell = firstOf(left ^ right);
    int side = (left & cell) != 0;
    for (Cells copy : copiesOf[side]) {
        if (!(copy & cell) || copy & (side ? right : left)) continue;
        laid[side].push_back(copy);
        if (side ? grow(left, right | copy) : grow(left | copy, right)) return true;
        laid[side].pop_back();
    }
    return false;
}

bool solve(const string &method) {
    if (method == "every-figure") {
        for (int copies = 1; copies <= SIDE * SIDE; copies++) {
            if (everyFigure(0, 0, copies)) return true;
        }
        return false;
    }
    for (Cells first : copiesOf[0]) {
        laid[0] = {first};
        if (grow(first, 0)) return true;
    }
    return false;
}

int main(int, char **arguments) {
    int cases;
    cin >> cases;
    for (int index = 1; index <= cases; index++) {
        Tile tiles[2];
        for (int word = 0; word < 6; word++) {
            string row;
            cin >> row;
            for (int column = 0; column < 3; column++) {
                if (row[column] == '@') tiles[word % 2].push_back({word / 2, column});
            }
        }
        for (int side : {0, 1}) copiesOf[side] = allCopies(tiles[side]), laid[side].clear();
        bool isPossible = solve(arguments[1]);
        cout << "Case #" << index << (isPossible ? ": POSSIBLE\n" : ": IMPOSSIBLE\n");
        for (int row = 0; isPossible && row < SIDE; row++) {
            string line = "........ ........";
            for (int side : {0, 1}) {
                for (size_t copy = 0; copy < laid[side].size(); copy++) {
                    for (int column = 0; column < SIDE; column++) {
                        if (laid[side][copy] >> (SIDE * row + column) & 1) {
                            line[(SIDE + 1) * side + column] = LABELS[copy];
                        }
                    }
                }
            }
            cout << line << '\n';
        }
    }
}
