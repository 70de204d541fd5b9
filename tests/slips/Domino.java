import java.util.Scanner;

public class Domino {
    static int[][] board = new int[7][8];
    static boolean[][] visited = new boolean[7][8];
    static boolean[][] taken = new boolean[7][7];
    static int answer;

    static void place(int index, int r2, int c2) {
        int r = index / 8;
        int c = index % 8;
        int low = Math.min(board[r][c], board[r2][c2]);
        int high = Math.max(board[r][c], board[r2][c2]);
        if (visited[r2][c2] || taken[low][high]) {
            return;
        }
        taken[low][high] = true;
        visited[r2][c2] = true;
        backtrack(index + 1);
        visited[r2][c2] = false;
        taken[low][high] = false;
    }

    static void backtrack(int index) {
        if (index == 56) {
            answer++;
            return;
        }
        int row = index / 8;
        int col = index % 8;
        if (visited[row][col]) {
            backtrack(index + 1);
            return;
        }
        if (col + 1 < 8) {
            place(index, row, col + 1);
        }
        if (row + 1 < 7) {
            place(index, row + 1, col);
        }
    }

    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        int tests = sc.nextInt();
        for (int tc = 1; tc <= tests; tc++) {
            for (int i = 0; i < 7; i++) {
                for (int j = 0; j < 8; j++) {
                    board[i][j] = sc.nextInt();
                }
            }
            answer = 0;
            backtrack(0);
            System.out.println("Case #" + tc);
            System.out.println(answer);
        }
    }
}
