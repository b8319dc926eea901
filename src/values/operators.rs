//! The forms of `+` and `-` that take their operands by value.

/// Derives them all from the forms on references.
macro_rules! by_value_operators {
    ($name:ident) => {
        by_value_operators!($name, Add::add, AddAssign::add_assign);
        by_value_operators!($name, Sub::sub, SubAssign::sub_assign);

        impl std::ops::Neg for $name {
            type Output = Self;

            fn neg(self) -> Self {
                -&self
            }
        }
    };
    ($name:ident, $op:ident::$method:ident, $assign:ident::$assign_method:ident) => {
        impl<T: std::borrow::Borrow<$name>> std::ops::$op<T> for $name {
            type Output = Self;

            fn $method(self, other: T) -> Self {
                std::ops::$op::$method(&self, other.borrow())
            }
        }

        impl<T: std::borrow::Borrow<$name>> std::ops::$assign<T> for $name {
            fn $assign_method(&mut self, other: T) {
                *self = std::ops::$op::$method(&*self, other.borrow());
            }
        }
    };
}
pub(super) use by_value_operators;
