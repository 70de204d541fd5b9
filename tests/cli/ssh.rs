//! The browser through a real OpenSSH server on loopback, and inside tmux.

use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command};

use crate::harness::{BINARY, Folder, eventually, is_running, sample, signal};
use crate::pty::{self, Pty};

struct Server {
    folder: Folder,
    port: String,
    sshd: Child,
}

impl Server {
    fn start() -> Self {
        let folder = Folder::with(&[("domino.in", &sample("domino-50.in"))]);
        for key in ["host", "user"] {
            let made = Command::new("ssh-keygen")
                .args(["-q", "-t", "ed25519", "-N", "", "-f"])
                .arg(folder.path(key))
                .status();
            assert!(made.unwrap().success());
        }
        let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
        let home = folder.path("").display().to_string();
        folder.write(
            "sshd_config",
            format!(
                "ListenAddress {address}\nHostKey {home}host\nAuthorizedKeysFile {home}user.pub\nPidFile none\n\
                 StrictModes no\nUsePAM no\nPasswordAuthentication no\nLogLevel ERROR\n"
            ),
        );
        let sshd = Command::new("/usr/sbin/sshd")
            .args(["-D", "-e", "-f"])
            .arg(folder.path("sshd_config"))
            .spawn()
            .unwrap();
        eventually("sshd listens", || TcpStream::connect(address).is_ok());
        Self { folder, port: address.port().to_string(), sshd }
    }

    /// Runs `script` in the server's folder, with the binary as `$T`.
    fn session(&self, script: &str) -> Pty {
        let remote = format!(
            "cd '{}'; export LANG=C.UTF-8 T='{BINARY}'; {script}",
            self.folder.path("").display()
        );
        let key = self.folder.path("user").display().to_string();
        let options = [
            "StrictHostKeyChecking=no",
            "UserKnownHostsFile=/dev/null",
            "IdentitiesOnly=yes",
            "BatchMode=yes",
        ];
        let mut arguments = vec!["-F", "none", "-q", "-tt", "-p", &self.port, "-i", &key];
        arguments.extend(options.into_iter().flat_map(|option| ["-o", option]));
        arguments.extend(["127.0.0.1", &remote]);
        Pty::start(pty::command("ssh", &arguments), (80, 24))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.sshd.kill();
        let _ = self.sshd.wait();
    }
}

fn browse_step_and_resize(pty: &mut Pty) {
    pty.wait_for("solved 50/50").wait_for("solution 1/66");
    pty.send("\x1b[B").wait_for("case 2/50").wait_for("solution 1/64");
    pty.send("]").wait_for("solution 2/64").send("hhh").wait_for("step 25/28");
    pty.resize((160, 48)).wait_for("1638 covers");
    pty.wait_until("pieces are drawn in 256 colours", |pty| {
        let cells = (0..48).flat_map(|row| (0..160).map(move |column| (row, column)));
        let extended =
            cells.filter_map(|(row, column)| match pty.screen().cell(row, column)?.bgcolor() {
                vt100::Color::Idx(index @ 16..) => Some(index),
                _ => None,
            });
        extended.collect::<std::collections::BTreeSet<_>>().len() >= 3
    });
}

#[test]
#[ignore = "needs openssh-server"]
fn browsing_over_ssh_leaves_the_terminal_as_it_was() {
    let server = Server::start();
    let mut pty = server.session("stty -g > before; \"$T\" domino.in; stty -g > after");
    browse_step_and_resize(&mut pty);
    assert!(pty.send("q").wait_for_exit().success());
    assert!(pty.is_restored());
    assert_eq!(server.folder.read("before"), server.folder.read("after"));
}

#[test]
#[ignore = "needs openssh-server"]
fn the_process_ends_when_the_connection_drops() {
    let server = Server::start();
    // The second is a job that its shell shields from the hang-up's signal.
    for script in [
        "echo $$ > pid; exec \"$T\" domino.in",
        "trap '' HUP; sh -c 'echo $$ > pid; exec \"$T\" domino.in'; true",
    ] {
        let mut pty = server.session(script);
        pty.wait_for("solved 50/50");
        assert!(is_running(&server.folder.read("pid")));
        signal("KILL", pty.pid());
        eventually("tilescope has ended", || !is_running(&server.folder.read("pid")));
    }
}

#[test]
#[ignore = "needs openssh-server and tmux"]
fn it_works_inside_tmux() {
    let server = Server::start();
    server.folder.write("tmux.conf", "set -g default-terminal screen-256color\n");
    let mut pty = server.session("tmux -u -f tmux.conf -S ./socket new-session \"$T\" domino.in");
    browse_step_and_resize(&mut pty);
    assert!(pty.send("q").wait_for_exit().success());
}
