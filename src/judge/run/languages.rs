//! How each language is built and run. The flags follow those of Kattis's `problemtools`.

use std::path::Path;

pub struct Language {
    pub name: &'static str,
    /// In lower case.
    pub extensions: &'static [&'static str],
    /// The name of a copy of the source, for a compiler that minds what the file is called.
    pub copy_as: Option<&'static str>,
    /// Words with `{placeholders}`. `$NAME=DEFAULT` stands for the words of an environment
    /// variable. This is empty if there is nothing to compile.
    pub compile: &'static str,
    pub run: &'static str,
}

pub const LANGUAGES: [Language; 8] = [
    Language {
        name: "C",
        extensions: &["c"],
        copy_as: None,
        compile: "$CC=gcc -O2 -std=gnu17 -DONLINE_JUDGE -Wreturn-type -Wuninitialized \
                  -x c {source} -x none -o {binary} $CFLAGS= -lm",
        run: "{binary}",
    },
    Language {
        name: "C++",
        extensions: &["cpp", "cc", "cxx", "c++"],
        copy_as: None,
        // GCC 9 knows C++20 only by this name.
        compile: "$CXX=g++ -O2 -std=gnu++2a -DONLINE_JUDGE -Wreturn-type -Wuninitialized \
                  -x c++ {source} -x none -o {binary} $CXXFLAGS=",
        run: "{binary}",
    },
    Language {
        name: "Go",
        extensions: &["go"],
        copy_as: Some("main.go"),
        compile: "go build -o {binary} {source}",
        run: "{binary}",
    },
    Language {
        name: "Java",
        extensions: &["java"],
        copy_as: Some("{public}.java"),
        compile: "javac -J-XX:-UsePerfData -encoding UTF-8 -sourcepath {origin}:. -cp {folder} \
                  -d {folder} {source}",
        run: "java -XX:+UseSerialGC -cp {folder} {main}",
    },
    Language {
        name: "Kotlin",
        extensions: &["kt"],
        copy_as: Some("solution.kt"),
        compile: "kotlinc -J-XX:-UsePerfData {source} -include-runtime -d {binary}.jar",
        run: "java -XX:+UseSerialGC -jar {binary}.jar",
    },
    Language {
        name: "Pascal",
        extensions: &["pas", "pp"],
        copy_as: Some("solution.pas"),
        compile: "fpc -O2 -XS -dONLINE_JUDGE -l- -v0ew -Fu{origin} -Fi{origin} -FE{folder} {source}",
        run: "{binary}",
    },
    Language {
        name: "Python",
        extensions: &["py"],
        copy_as: None,
        compile: "",
        run: "python3 -B {absolute}",
    },
    Language {
        name: "Rust",
        extensions: &["rs"],
        copy_as: None,
        compile: "rustc -O --edition 2021 --crate-name solution {source} -o {binary}",
        run: "{binary}",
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
