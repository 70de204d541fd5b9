// A good solution to the statue: lay two pieces without painting them, and find the rest by a hash.
#include <algorithm>
#include <array>
#include <cstdint>
#include <iostream>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>
using namespace std;

typedef vector<string> Grid;
typedef uint64_t Hash;

// A cell's position is STRIDE * row + column, so moving a shape multiplies its hash by a power.
const int STRIDE = 1024, POSITIONS = STRIDE * 512;
const Hash MODULUS = (Hash(1) << 61) - 1, BASE = 1234567891011121314;

vector<Hash> power(2 * POSITIONS + 1, 1);

Hash product(Hash one, Hash other) { return (unsigned __int128)one * other % MODULUS; }

struct Run {
    int start, end, cellsBefore;
};

// Its positions count from its first cell.
struct Shape {
    vector<Run> runs;
    Hash hash = 0;
    int area = 0, kind = 0;

    int cellsBefore(int position) const {
        auto after = partition_point(runs.begin(), runs.end(),
                                     [&](const Run &run) { return run.start < position; });
        if (after == runs.begin()) return 0;
        return after[-1].cellsBefore + min(position, after[-1].end) - after[-1].start;
    }
};

Grid readGrid() {
    int rows, columns;
    cin >> rows >> columns;
    Grid grid(rows);
    for (string &row : grid) cin >> row;
    return grid;
}

Shape shapeOf(const Grid &grid, int turn) {
    int rows = grid.size(), columns = grid[0].size(), first = -1;
    Shape shape;
    unsigned __int128 sum = 0;
    for (int r = 0; r < (turn & 4 ? columns : rows); r++) {
        for (int c = 0; c < (turn & 4 ? rows : columns); c++) {
            int y = turn & 4 ? c : r, x = turn & 4 ? r : c;
            char colour = grid[turn & 1 ? rows - 1 - y : y][turn & 2 ? columns - 1 - x : x];
            if (colour == '.') continue;
            if (first < 0) first = STRIDE * r + c;
            int at = STRIDE * r + c - first;
            if (shape.runs.empty() || shape.runs.back().end < at) shape.runs.push_back({at, at, shape.area});
            shape.runs.back().end++, shape.area++;
            sum += (unsigned __int128)power[at] * colour;
        }
    }
    shape.hash = sum % MODULUS;
    return shape;
}

// The first cell of the figure that is bare, if `covered` counts the cells that are laid before one.
template <class Count> int firstBare(const Shape &figure, Count covered) {
    int low = 0, high = POSITIONS;
    while (low < high) {
        int middle = (low + high) / 2;
        if (figure.cellsBefore(middle + 1) > covered(middle + 1)) high = middle;
        else low = middle + 1;
    }
    return low;
}

int main() {
    ios::sync_with_stdio(false);
    for (size_t at = 1; at < power.size(); at++) power[at] = product(power[at - 1], BASE);
    int pieces;
    cin >> pieces;
    Shape figure = shapeOf(readGrid(), 0);

    vector<Shape> shapes;
    vector<long> copies;
    // By the hash of a shape that starts at the last position, where any shape can be moved to.
    unordered_map<Hash, int> kindOf;
    while (pieces--) {
        Grid grid = readGrid();
        int kind = copies.size();
        for (int turn = 0; turn < 8; turn++) {
            Shape shape = shapeOf(grid, turn);
            auto [known, isNew] = kindOf.emplace(product(shape.hash, power[POSITIONS]), kind);
            shape.kind = kind = known->second;
            if (isNew) shapes.push_back(shape);
        }
        copies.resize(max<size_t>(copies.size(), kind + 1));
        copies[kind]++;
    }

    set<array<int, 3>> found;
    for (const Shape &one : shapes) {
        int second = firstBare(figure, [&](int at) { return one.cellsBefore(at); });
        for (const Shape &two : shapes) {
            int third = firstBare(figure, [&](int at) { return one.cellsBefore(at) + two.cellsBefore(at - second); });
            Hash rest = (figure.hash + 2 * MODULUS - one.hash - product(two.hash, power[second])) % MODULUS;
            auto last = kindOf.find(product(rest, power[POSITIONS - third]));
            if (last == kindOf.end()) continue;
            array<int, 3> triple = {one.kind, two.kind, last->second};
            sort(triple.begin(), triple.end());
            found.insert(triple);
        }
    }

    long total = 0;
    for (auto [a, b, c] : found) {
        long ways = copies[a] * (copies[b] - (a == b)) * (copies[c] - (a == c) - (b == c));
        total += ways / (a == c ? 6 : a == b || b == c ? 2 : 1);
    }
    cout << total << '\n';
}
