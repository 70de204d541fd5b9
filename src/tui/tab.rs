//! The views of a case, one for each tab.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tab {
    Input,
    #[default]
    Solution,
    Search,
    Output,
}

impl Tab {
    pub fn name(self) -> &'static str {
        ["Input", "Solution", "Search", "Output"][self as usize]
    }

    pub const ALL: [Self; 4] = [Self::Input, Self::Solution, Self::Search, Self::Output];
}
