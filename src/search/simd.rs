//! Choosing among the copies of a hot loop, one for each instruction set.

/// [`fearless_simd::dispatch`] without a copy for SSE4.2, which would lengthen every build for
/// the few processors that have it and lack AVX2. Those run the copy for SSE2.
#[cfg(all(target_arch = "x86_64", not(feature = "test-scalar-path")))]
macro_rules! dispatch {
    ($level:expr, $simd:ident => $work:expr) => {{
        let level: fearless_simd::Level = $level;
        if let Some($simd) = level.as_avx512() {
            $crate::search::dispatch!(@with $simd => $work)
        } else if let Some($simd) = level.as_avx2() {
            $crate::search::dispatch!(@with $simd => $work)
        } else {
            let $simd = level.as_sse2().expect("every x86-64 processor has SSE2");
            $crate::search::dispatch!(@with $simd => $work)
        }
    }};
    (@with $simd:ident => $work:expr) => {
        fearless_simd::Simd::vectorize($simd, #[inline(always)] || $work)
    };
}

#[cfg(all(target_arch = "x86_64", not(feature = "test-scalar-path")))]
pub(crate) use dispatch;
#[cfg(not(all(target_arch = "x86_64", not(feature = "test-scalar-path"))))]
pub(crate) use fearless_simd::dispatch;
