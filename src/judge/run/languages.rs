//! How each language is built and run.
//! The flags follow those of DMOJ and of Kattis's `problemtools`.

use std::path::Path;

pub struct Language {
    pub name: &'static str,
    /// In lower case.
    pub extensions: &'static [&'static str],
    /// The name to copy the source to, for a compiler that requires a particular file name.
    pub copy_as: Option<&'static str>,
    /// The values of `{standard}`, to try in order. Judges let the contestant choose among them.
    pub standards: &'static [&'static str],
    /// A command with placeholders, which `template.rs` fills in.
    pub compile: &'static str,
    pub run: &'static str,
    /// `None` for a language that checks for errors in any build.
    pub checks: Option<Checks>,
    pub entry_point: EntryPoint,
}

/// The settings for a checked build, which reports run-time errors with their source line.
pub struct Checks {
    /// The value of `{checks}`, which overrides the flags before it.
    pub flags: &'static str,
    pub run: &'static str,
}

/// A sanitized program that is position-independent crashes at random on some kernels. Leaks are
/// no error in a contest, and `handle_abort` gives a failed assertion its stack.
const SANITIZERS: Checks = Checks {
    flags: "-O0 -g1 -fsanitize=address,undefined -D_GLIBCXX_ASSERTIONS -no-pie",
    run: "env ASAN_OPTIONS=detect_leaks=0:handle_abort=1 UBSAN_OPTIONS=print_stacktrace=1 {binary}",
};

/// How to distinguish a program from a helper source in a language.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EntryPoint {
    MainFunction,
    /// Any Pascal file that is not a `unit` is a program.
    ProgramBlock,
    /// Any file can be run, so it is a program unless another imports it and it reads no input.
    TopOfFile,
}

pub const LANGUAGES: [Language; 8] = [
    Language {
        name: "C",
        extensions: &["c"],
        copy_as: None,
        standards: &["gnu17", "gnu2x"],
        compile: "$CC=gcc -O2 -std={standard} {march} -DONLINE_JUDGE -Wreturn-type -Wuninitialized \
                  -x c {source} {helpers} -x none -o {binary} $CFLAGS= {checks} -lm",
        run: "{binary}",
        // Without optimisation, a function that is only `inline` needs the older rule to link.
        checks: Some(Checks {
            flags: "-O0 -g1 -fsanitize=address,undefined -fgnu89-inline -no-pie",
            ..SANITIZERS
        }),
        entry_point: EntryPoint::MainFunction,
    },
    Language {
        name: "C++",
        extensions: &["cpp", "cc", "cxx", "c++"],
        copy_as: None,
        // C++17 comes first because C++20 changes what `cin >> char[N]` reads. Older compilers
        // know C++20 and C++23 only as `2a` and `2b`.
        standards: &["gnu++17", "gnu++2a", "gnu++2b", "gnu++14"],
        compile: "$CXX=g++ -O2 -std={standard} {march} -DONLINE_JUDGE -Wreturn-type -Wuninitialized \
                  -x c++ {source} {helpers} -x none -o {binary} -pthread $CXXFLAGS= {checks}",
        run: "{binary}",
        checks: Some(SANITIZERS),
        entry_point: EntryPoint::MainFunction,
    },
    Language {
        name: "Go",
        extensions: &["go"],
        copy_as: Some("main.go"),
        standards: &[],
        // Without `-buildmode=exe`, a package other than `main` would build, as an archive.
        compile: "go build -buildmode=exe -o {binary} {source} {helpers}",
        run: "{binary}",
        checks: None,
        entry_point: EntryPoint::MainFunction,
    },
    Language {
        name: "Java",
        extensions: &["java"],
        copy_as: Some("{public}.java"),
        standards: &[],
        compile: "javac -J-XX:-UsePerfData -encoding UTF-8 -sourcepath {origin}:. -cp {folder} \
                  -d {folder} {source} {helpers}",
        run: "java -Dfile.encoding=UTF-8 -XX:+UseSerialGC -cp {folder} {main}",
        checks: None,
        entry_point: EntryPoint::MainFunction,
    },
    Language {
        name: "Kotlin",
        extensions: &["kt"],
        copy_as: Some("solution.kt"),
        standards: &[],
        compile: "kotlinc -J-XX:-UsePerfData {source} {helpers} -include-runtime -d {binary}.jar",
        run: "java -Dfile.encoding=UTF-8 -XX:+UseSerialGC -jar {binary}.jar",
        checks: None,
        entry_point: EntryPoint::MainFunction,
    },
    Language {
        name: "Pascal",
        extensions: &["pas", "pp"],
        copy_as: Some("solution.pas"),
        standards: &[],
        compile: "fpc -O2 -XS -l- -v0ew -Fu{origin} -Fi{origin} -FE{folder} {checks} {source}",
        run: "{binary}",
        checks: Some(Checks { flags: "-O- -gl -Cr -Co", run: "{binary}" }),
        entry_point: EntryPoint::ProgramBlock,
    },
    Language {
        name: "Python",
        extensions: &["py"],
        copy_as: None,
        standards: &[],
        // This parses the file, as `py_compile` would, but writes no cache beside it.
        compile: r#"{python} -I -c 'import sys, tokenize; sys.tracebacklimit = 0; path = sys.argv[1]; compile(tokenize.open(path).read(), path, "exec")' {source}"#,
        run: "{python} -B {source}",
        checks: None,
        entry_point: EntryPoint::TopOfFile,
    },
    Language {
        name: "Rust",
        extensions: &["rs"],
        copy_as: None,
        standards: &["2021", "2024"],
        compile: "rustc -C opt-level=3 -C target-cpu=native --edition={standard} \
                  --crate-type bin --crate-name solution {source} -o {binary} {checks}",
        run: "{binary}",
        checks: Some(Checks {
            flags: "-C opt-level=0 -C debuginfo=1 -C debug-assertions=on -C overflow-checks=on",
            run: "env RUST_BACKTRACE=1 {binary}",
        }),
        entry_point: EntryPoint::MainFunction,
    },
];

impl Language {
    pub fn of(path: &Path) -> Option<&'static Self> {
        let extension = path.extension()?.to_str()?.to_ascii_lowercase();
        LANGUAGES.iter().find(|language| language.extensions.contains(&&*extension))
    }

    /// `C (.c), C++ (.cpp), …`
    pub fn list() -> String {
        let entry = |language: &Self| format!("{} (.{})", language.name, language.extensions[0]);
        LANGUAGES.each_ref().map(entry).join(", ")
    }
}

pub fn is_source_file(path: &Path) -> bool {
    Language::of(path).is_some()
}
