import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Scanner;

public class Statue {
    static char[][] figure;
    static boolean[][] covered;
    static List<List<char[][]>> versions = new ArrayList<>();

    static char[][] read(Scanner in) {
        int rows = in.nextInt();
        int cols = in.nextInt();
        char[][] grid = new char[rows][cols];
        for (int i = 0; i < rows; i++) {
            grid[i] = in.next().toCharArray();
        }
        return grid;
    }

    static char[][] trim(char[][] g) {
        int top = g.length, bottom = -1, left = g[0].length, right = -1;
        for (int i = 0; i < g.length; i++) {
            for (int j = 0; j < g[0].length; j++) {
                if (g[i][j] != '.') {
                    top = Math.min(top, i);
                    bottom = Math.max(bottom, i);
                    left = Math.min(left, j);
                    right = Math.max(right, j);
                }
            }
        }
        char[][] cut = new char[bottom - top + 1][right - left + 1];
        for (int i = top; i <= bottom; i++) {
            for (int j = left; j <= right; j++) {
                cut[i - top][j - left] = g[i][j];
            }
        }
        return cut;
    }

    static char[][] turn(char[][] g, boolean flipRows, boolean flipCols, boolean transpose) {
        int n = g.length, m = g[0].length;
        char[][] result = transpose ? new char[m][n] : new char[n][m];
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < m; j++) {
                char ch = g[flipRows ? n - 1 - i : i][flipCols ? m - 1 - j : j];
                if (transpose) {
                    result[j][i] = ch;
                } else {
                    result[i][j] = ch;
                }
            }
        }
        return result;
    }

    static boolean fits(char[][] p, int x, int y) {
        for (int i = 0; i < p.length; i++) {
            for (int j = 0; j < p[0].length; j++) {
                if (p[i][j] == '.') continue;
                if (covered[x + i][y + j] || figure[x + i][y + j] != p[i][j]) return false;
            }
        }
        return true;
    }

    static void mark(char[][] p, int x, int y, boolean value) {
        for (int i = 0; i < p.length; i++) {
            for (int j = 0; j < p[0].length; j++) {
                if (p[i][j] != '.') covered[x + i][y + j] = value;
            }
        }
    }

    static int area(char[][] g) {
        int cells = 0;
        for (char[] row : g) {
            for (char ch : row) {
                if (ch != '.') cells++;
            }
        }
        return cells;
    }

    static boolean place(int[] triple, int depth) {
        if (depth == 3) return true;
        for (char[][] p : versions.get(triple[depth])) {
            for (int x = 0; x + p.length <= figure.length; x++) {
                for (int y = 0; y + p[0].length <= figure[0].length; y++) {
                    if (!fits(p, x, y)) continue;
                    mark(p, x, y, true);
                    if (place(triple, depth + 1)) return true;
                    mark(p, x, y, false);
                }
            }
        }
        return false;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int k = in.nextInt();
        figure = read(in);
        covered = new boolean[figure.length][figure[0].length];
        int[] size = new int[k];
        for (int i = 0; i < k; i++) {
            char[][] piece = trim(read(in));
            size[i] = area(piece);
            List<char[][]> all = new ArrayList<>();
            for (int t = 0; t < 8; t++) {
                all.add(turn(piece, (t & 1) != 0, (t & 2) != 0, (t & 4) != 0));
            }
            versions.add(all);
        }

        int count = 0;
        for (int a = 0; a < k; a++) {
            for (int b = a + 1; b < k; b++) {
                for (int c = b + 1; c < k; c++) {
                    if (size[a] + size[b] + size[c] != area(figure)) continue;
                    for (boolean[] row : covered) Arrays.fill(row, false);
                    if (place(new int[] {a, b, c}, 0)) count++;
                }
            }
        }
        System.out.println(count);
    }
}
