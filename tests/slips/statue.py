import sys

tokens = iter(sys.stdin.read().split())


def read_cells():
    rows = int(next(tokens))
    cols = int(next(tokens))
    grid = [next(tokens) for _ in range(rows)]
    cells = []
    for r in range(rows):
        for c in range(cols):
            if grid[r][c] != ".":
                cells.append((r, c, grid[r][c]))
    return cells


def normalize(cells):
    cells = sorted(cells)
    r0, c0, _ = cells[0]
    return tuple((r - r0, c - c0, ch) for r, c, ch in cells)


def orientations(cells):
    result = set()
    for _ in range(4):
        cells = [(c, -r, ch) for r, c, ch in cells]
        result.add(normalize(cells))
        result.add(normalize([(r, -c, ch) for r, c, ch in cells]))
    return sorted(result)


def search(remaining, chosen):
    if len(chosen) == 3:
        if not remaining:
            found.add(tuple(sorted(chosen)))
        return
    if not remaining:
        return
    top, left, _ = min(remaining)
    for i in range(k):
        if i in chosen:
            continue
        for shape in pieces[i]:
            moved = {(r + top, c + left, ch) for r, c, ch in shape}
            if moved <= remaining:
                chosen.append(i)
                search(remaining - moved, chosen)
                chosen.pop()


k = int(next(tokens))
figure = set(read_cells())
pieces = [orientations(read_cells()) for _ in range(k)]
found = set()
search(figure, [])
print(len(found))
