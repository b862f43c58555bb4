//! How compiled code calls a Rust function: it passes three words, and gets one back.

use super::{Context, Handle};
use crate::basic::float::Accumulator;
use crate::native::ir::Width;

/// Stands for `None`. No helper that can fail has it for a result.
pub const FAILED: i64 = i32::MIN as i64;

#[derive(Clone, Copy)]
pub struct Helper {
    pub function: extern "C" fn(&mut Context, i64, i64, i64) -> i64,
    pub may_fail: bool,
    pub width: Width,
}

/// The [`Helper`] for a function of the context and up to three words.
macro_rules! helper {
    ($function:path) => {{
        use $crate::native::runtime::{Callable, Context, Helper};
        extern "C" fn with_words(context: &mut Context, first: i64, second: i64, third: i64) -> i64 {
            Callable::call($function, context, [first, second, third])
        }
        Helper::new(with_words, $function)
    }};
}
pub(in crate::native) use helper;

impl Helper {
    pub fn new<Arguments, F: Callable<Arguments>>(
        function: extern "C" fn(&mut Context, i64, i64, i64) -> i64,
        _: F,
    ) -> Self {
        Self { function, may_fail: F::Output::MAY_FAIL, width: F::Output::WIDTH }
    }
}

pub trait Word {
    const WIDTH: Width = Width::I64;
    const MAY_FAIL: bool = false;
    fn from_word(word: i64) -> Self;
    fn into_word(self) -> i64;
}

macro_rules! words {
    ($($type:ty: $width:ident, $from:expr, $into:expr;)*) => {$(
        impl Word for $type {
            const WIDTH: Width = Width::$width;

            #[inline(always)]
            fn from_word(word: i64) -> Self {
                $from(word)
            }

            #[inline(always)]
            fn into_word(self) -> i64 {
                $into(self)
            }
        }
    )*};
}

words! {
    (): I64, |_| (), |()| 0;
    bool: I64, |word| word != 0, i64::from;
    u8: U8, |word| word as u8, i64::from;
    u16: U16, |word| word as u16, i64::from;
    i16: I16, |word| word as i16, i64::from;
    i32: I32, |word| word as i32, i64::from;
    i64: I64, |word| word, |word| word;
    usize: I64, |word| word as usize, |index| index as i64;
    Handle: I64, Handle, |Handle(word)| word;
    Accumulator: I64, |word| Accumulator::from_bits(word as u64), |number: Accumulator| number.to_bits() as i64;
}

impl<T: Word> Word for Option<T> {
    const WIDTH: Width = T::WIDTH;
    const MAY_FAIL: bool = true;

    #[inline(always)]
    fn from_word(word: i64) -> Self {
        (word != FAILED).then(|| T::from_word(word))
    }

    #[inline(always)]
    fn into_word(self) -> i64 {
        self.map_or(FAILED, T::into_word)
    }
}

pub trait Callable<Arguments> {
    type Output: Word;
    fn call(self, context: &mut Context, words: [i64; 3]) -> i64;
}

macro_rules! callable {
    ($($word:ident: $type:ident),*) => {
        impl<$($type: Word,)* R: Word, F: FnOnce(&mut Context $(, $type)*) -> R> Callable<($($type,)*)> for F {
            type Output = R;

            #[inline(always)]
            fn call(self, context: &mut Context, [$($word,)* ..]: [i64; 3]) -> i64 {
                self(context $(, $type::from_word($word))*).into_word()
            }
        }
    };
}

callable!();
callable!(first: A);
callable!(first: A, second: B);
callable!(first: A, second: B, third: C);
