// Right but slow solutions to the statue. The argument names the method.
#include <algorithm>
#include <array>
#include <iostream>
#include <map>
#include <set>
#include <string>
#include <vector>
using namespace std;

// In reading order, and counted from the shape's first cell.
struct Cell {
    short row, column;
    char colour;
    bool operator<(const Cell &other) const {
        return tie(row, column, colour) < tie(other.row, other.column, other.colour);
    }
};
typedef vector<Cell> Shape;
typedef vector<string> Grid;
typedef array<int, 3> Triple;

Grid figure;
int height, width, area;
// Identical pieces are one kind, which has its different orientations and a number of copies.
vector<vector<Shape>> kinds;
vector<long> copies;
set<Triple> found;

Grid readGrid() {
    int rows, columns;
    cin >> rows >> columns;
    Grid grid(rows);
    for (string &row : grid) cin >> row;
    return grid;
}

Shape shapeOf(const Grid &grid, int turn) {
    int rows = grid.size(), columns = grid[0].size(), top = -1, left = 0;
    Shape shape;
    for (int r = 0; r < (turn & 4 ? columns : rows); r++) {
        for (int c = 0; c < (turn & 4 ? rows : columns); c++) {
            int y = turn & 4 ? c : r, x = turn & 4 ? r : c;
            char colour = grid[turn & 1 ? rows - 1 - y : y][turn & 2 ? columns - 1 - x : x];
            if (colour == '.') continue;
            if (top < 0) top = r, left = c;
            shape.push_back({short(r - top), short(c - left), colour});
        }
    }
    return shape;
}

int firstBare() {
    int at = 0;
    while (at < height * width && figure[at / width][at % width] == '.') at++;
    return at;
}

bool fits(const Shape &shape, int at) {
    int top = at / width, left = at % width;
    for (const Cell &cell : shape) {
        int r = top + cell.row, c = left + cell.column;
        if (r >= height || c < 0 || c >= width || figure[r][c] != cell.colour) return false;
    }
    return true;
}

void paint(const Shape &shape, int at, bool isLaid) {
    int top = at / width, left = at % width;
    for (const Cell &cell : shape) {
        figure[top + cell.row][left + cell.column] = isLaid ? '.' : cell.colour;
    }
}

// Calls `next` with each orientation of a kind laid on the first bare cell.
template <class Next> void lay(int kind, Next next) {
    int at = firstBare();
    for (const Shape &shape : kinds[kind]) {
        if (!fits(shape, at)) continue;
        paint(shape, at, true);
        next();
        paint(shape, at, false);
    }
}

int areaOf(int kind) { return kinds[kind][0].size(); }

void add(Triple triple) {
    sort(triple.begin(), triple.end());
    found.insert(triple);
}

// Every triple whose areas add up, in every order.
void everyTriple() {
    int n = kinds.size();
    for (int a = 0; a < n; a++) {
        for (int b = 0; b < n; b++) {
            for (int c = 0; c < n; c++) {
                if (areaOf(a) + areaOf(b) + areaOf(c) != area) continue;
                lay(a, [&] { lay(b, [&] { lay(c, [&] { add({a, b, c}); }); }); });
            }
        }
    }
}

// Lays two pieces cell by cell, and leaves the third to `finish` if some piece has its area.
template <class Finish> void everyPair(Finish finish) {
    int n = kinds.size();
    set<int> areas;
    for (int kind = 0; kind < n; kind++) areas.insert(areaOf(kind));
    for (int a = 0; a < n; a++) {
        lay(a, [&] {
            for (int b = 0; b < n; b++) {
                if (areas.count(area - areaOf(a) - areaOf(b))) lay(b, [&] { finish(a, b); });
            }
        });
    }
}

void backtracking() {
    everyPair([](int a, int b) {
        for (int c = 0; c < (int)kinds.size(); c++) {
            if (areaOf(a) + areaOf(b) + areaOf(c) == area) lay(c, [&] { add({a, b, c}); });
        }
    });
}

void lookUpTheRest() {
    map<Shape, int> kindOf;
    for (int kind = 0; kind < (int)kinds.size(); kind++) {
        for (const Shape &shape : kinds[kind]) kindOf[shape] = kind;
    }
    everyPair([&](int a, int b) {
        auto third = kindOf.find(shapeOf(figure, 0));
        if (third != kindOf.end()) add({a, b, third->second});
    });
}

int main(int, char **arguments) {
    ios::sync_with_stdio(false);
    int pieces;
    cin >> pieces;
    figure = readGrid();
    height = figure.size(), width = figure[0].size(), area = shapeOf(figure, 0).size();
    map<Shape, int> kindOf;
    while (pieces--) {
        Grid grid = readGrid();
        set<Shape> shapes;
        for (int turn = 0; turn < 8; turn++) shapes.insert(shapeOf(grid, turn));
        auto [known, isNew] = kindOf.emplace(*shapes.begin(), kinds.size());
        if (isNew) kinds.emplace_back(shapes.begin(), shapes.end()), copies.push_back(0);
        copies[known->second]++;
    }
    string method = arguments[1];
    if (method == "every-triple") everyTriple();
    if (method == "backtracking") backtracking();
    if (method == "every-pair") lookUpTheRest();

    long total = 0;
    for (auto [a, b, c] : found) {
        long ways = copies[a] * (copies[b] - (a == b)) * (copies[c] - (a == c) - (b == c));
        total += ways / (a == c ? 6 : a == b || b == c ? 2 : 1);
    }
    cout << total << '\n';
}
