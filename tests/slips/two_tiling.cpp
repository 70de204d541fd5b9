#include <algorithm>
#include <iostream>
#include <set>
#include <string>
#include <vector>
using namespace std;

typedef unsigned long long Mask;
typedef vector<pair<int, int>> Tile;

const int N = 8;
const string LABELS = "!?0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

vector<Mask> through[2][N * N];  // each tile's placements that cover a cell
vector<Mask> chosen[2];

set<Mask> placements(Tile tile) {
    set<Mask> result;
    for (int flip = 0; flip < 2; flip++) {
        for (int turn = 0; turn < 4; turn++) {
            for (auto &p : tile) p = {p.second, 2 - p.first};
            for (int dr = -2; dr < N; dr++) {
                for (int dc = -2; dc < N; dc++) {
                    Mask m = 0;
                    bool inside = true;
                    for (auto p : tile) {
                        int r = p.first + dr, c = p.second + dc;
                        if (r < 0 || r >= N || c < 0 || c >= N) inside = false;
                        else m |= 1ULL << (r * N + c);
                    }
                    if (inside) result.insert(m);
                }
            }
        }
        for (auto &p : tile) p.second = 2 - p.second;
    }
    return result;
}

// Takes a cell that only one side covers, the one with the fewest options, and covers it on the other.
bool search(Mask left, Mask right) {
    if (left == right) return true;
    Mask filled[2] = {left, right};
    int fewest = 1000, bestCell = 0, bestSide = 0;
    for (Mask rest = left ^ right; rest; rest &= rest - 1) {
        int cell = __builtin_ctzll(rest);
        int side = left >> cell & 1;
        int options = 0;
        for (Mask m : through[side][cell]) options += !(m & filled[side]);
        if (options == 0) return false;
        if (options < fewest) {
            fewest = options;
            bestCell = cell;
            bestSide = side;
        }
    }
    for (Mask m : through[bestSide][bestCell]) {
        if (m & filled[bestSide]) continue;
        chosen[bestSide].push_back(m);
        if (bestSide == 0 ? search(left | m, right) : search(left, right | m)) return true;
        chosen[bestSide].pop_back();
    }
    return false;
}

// A figure can be pushed up until it touches the top row.
bool solve() {
    for (int start = 0; start < N; start++) {
        Mask before = (1ULL << start) - 1;
        for (Mask m : through[0][start]) {
            if (m & before) continue;
            chosen[0] = {m};
            chosen[1].clear();
            if (search(before | m, before)) return true;
        }
    }
    return false;
}

string drawRow(int side, int row) {
    string text(N, '.');
    for (size_t i = 0; i < chosen[side].size(); i++) {
        for (int col = 0; col < N; col++) {
            if (chosen[side][i] >> (row * N + col) & 1) text[col] = LABELS[i];
        }
    }
    return text;
}

int main() {
    int tests;
    cin >> tests;
    for (int tc = 1; tc <= tests; tc++) {
        Tile tiles[2];
        for (int r = 0; r < 3; r++) {
            for (int side = 0; side < 2; side++) {
                string word;
                cin >> word;
                for (int c = 0; c < 3; c++) {
                    if (word[c] == '@') tiles[side].push_back({r, c});
                }
            }
        }
        for (int side = 0; side < 2; side++) {
            for (auto &list : through[side]) list.clear();
            for (Mask m : placements(tiles[side])) {
                for (int cell = 0; cell < N * N; cell++) {
                    if (m >> cell & 1) through[side][cell].push_back(m);
                }
            }
        }
        if (solve()) {
            cout << "Case #" << tc << ": POSSIBLE\n";
            for (int row = 0; row < N; row++) {
                cout << drawRow(0, row) << " " << drawRow(1, row) << "\n";
            }
        } else {
            cout << "Case #" << tc << ": IMPOSSIBLE\n";
        }
    }
    return 0;
}
