from functools import lru_cache

ROWS = 7
COLS = 8


def next_line():
    line = input()
    while line.strip() == "":
        line = input()
    return line


def count_covers(grid):
    # free holds the uncovered cells in reading order.
    @lru_cache(maxsize=None)
    def search(free, used):
        if not free:
            return 1
        r, c = free[0]
        total = 0
        for other in ((r, c + 1), (r + 1, c)):
            if other not in free:
                continue
            a = grid[r][c]
            b = grid[other[0]][other[1]]
            domino = (min(a, b), max(a, b))
            if domino in used:
                continue
            rest = tuple(cell for cell in free[1:] if cell != other)
            total += search(rest, used | {domino})
        return total

    cells = tuple((r, c) for r in range(ROWS) for c in range(COLS))
    return search(cells, frozenset())


def main():
    tests = int(next_line())
    for case in range(1, tests + 1):
        grid = []
        for _ in range(ROWS):
            grid.append(list(map(int, next_line().split())))
        print(f"Case #{case}")
        print(count_covers(grid))


main()
