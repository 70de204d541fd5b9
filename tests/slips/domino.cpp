#include <bits/stdc++.h>
using namespace std;

int a[7][8];
bool covered[7][8];
bool used[7][7];
int ways;

int dx[2] = {0, 1};
int dy[2] = {1, 0};

void solve(int x, int y) {
    if (x == 7) {
        ways++;
        return;
    }
    if (y == 8) {
        solve(x + 1, 0);
        return;
    }
    if (covered[x][y]) {
        solve(x, y + 1);
        return;
    }
    for (int d = 0; d < 2; d++) {
        int nx = x + dx[d];
        int ny = y + dy[d];
        if (nx >= 7 || ny >= 8) continue;
        if (covered[nx][ny]) continue;
        int p = a[x][y];
        int q = a[nx][ny];
        if (used[p][q]) continue;
        used[p][q] = used[q][p] = true;
        covered[x][y] = covered[nx][ny] = true;
        solve(x, y + 1);
        covered[x][y] = covered[nx][ny] = false;
        used[p][q] = used[q][p] = false;
    }
}

int main() {
    int t;
    cin >> t;
    for (int tc = 1; tc <= t; tc++) {
        for (int i = 0; i < 7; i++) {
            for (int j = 0; j < 8; j++) {
                cin >> a[i][j];
            }
        }
        ways = 0;
        solve(0, 0);
        cout << "Case #" << tc << "\n" << ways << "\n";
    }
    return 0;
}
