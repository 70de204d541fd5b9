//! The views of a case, one for each tab.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tab {
    Input,
    #[default]
    Solution,
    Search,
    Output,
    Run,
}

impl Tab {
    pub fn name(self) -> &'static str {
        ["Input", "Solution", "Search", "Output", "Run"][self as usize]
    }

    pub const ALL: [Self; 5] = [Self::Input, Self::Solution, Self::Search, Self::Output, Self::Run];
}
