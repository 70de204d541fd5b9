#include <algorithm>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

typedef vector<string> Grid;

struct Cell {
    int r, c;
    char colour;
};
typedef vector<Cell> Shape;

Grid figure;
vector<vector<Shape>> shapes;

Grid readGrid() {
    int rows, cols;
    cin >> rows >> cols;
    Grid g(rows);
    for (string &line : g) cin >> line;
    return g;
}

Grid rotated(const Grid &g) {
    int n = g.size(), m = g[0].size();
    Grid out(m, string(n, '.'));
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            out[j][n - 1 - i] = g[i][j];
        }
    }
    return out;
}

Shape cellsOf(const Grid &g) {
    Shape s;
    for (int r = 0; r < (int)g.size(); r++) {
        for (int c = 0; c < (int)g[r].size(); c++) {
            if (g[r][c] != '.') s.push_back({r, c, g[r][c]});
        }
    }
    return s;
}

bool fits(const Shape &s, int dr, int dc) {
    int height = figure.size(), width = figure[0].size();
    for (const Cell &p : s) {
        int r = p.r + dr, c = p.c + dc;
        if (r < 0 || r >= height || c < 0 || c >= width) return false;
        if (figure[r][c] != p.colour) return false;
    }
    return true;
}

// The next piece has to cover the first cell that is left.
bool cover(const vector<int> &order, int step) {
    Shape left = cellsOf(figure);
    if (step == 3) return left.empty();
    if (left.empty()) return false;
    for (const Shape &s : shapes[order[step]]) {
        int dr = left[0].r - s[0].r;
        int dc = left[0].c - s[0].c;
        if (!fits(s, dr, dc)) continue;
        for (const Cell &p : s) figure[p.r + dr][p.c + dc] = '.';
        bool done = cover(order, step + 1);
        for (const Cell &p : s) figure[p.r + dr][p.c + dc] = p.colour;
        if (done) return true;
    }
    return false;
}

int main() {
    int k;
    cin >> k;
    figure = readGrid();
    shapes.resize(k);
    for (int i = 0; i < k; i++) {
        Grid piece = readGrid();
        for (int side = 0; side < 2; side++) {
            for (int turn = 0; turn < 4; turn++) {
                shapes[i].push_back(cellsOf(piece));
                piece = rotated(piece);
            }
            reverse(piece.begin(), piece.end());
        }
    }

    int answer = 0;
    for (int a = 0; a < k; a++) {
        for (int b = a + 1; b < k; b++) {
            for (int c = b + 1; c < k; c++) {
                vector<int> order = {a, b, c};
                do {
                    if (cover(order, 0)) {
                        answer++;
                        break;
                    }
                } while (next_permutation(order.begin(), order.end()));
            }
        }
    }
    cout << answer << endl;
    return 0;
}
