//! The two rulesets on patterns.

use std::fmt;
use std::sync::{Arc, OnceLock};

use super::cells::{ANY, BLOCKED, EMPTY};
use super::frame::Word;
use super::packed::Packed;
use super::pattern::{Pattern, Turn};
use super::rules::Rules;
use super::{Board, BoardMove};
use crate::engine::theory::Theory;
use crate::plan::Forms;
use crate::{Error, GameId, Impartial, Moves, Partizan, Parts, Plan, Result, Ruleset, Side};

/// With their turns and mirror images. Each rule is tried at each cell.
const MAX_RULES: usize = 1000;

/// An impartial game of your own on a [`Board`], in which a move replaces one pattern by another.
///
/// A pattern is written as a board is, and may be played wherever it fits. In it, `?` stands for any cell or
/// none. That is left as it is, or is removed if the second pattern has a `#` there. Giving [`left`](Self::left) or
/// [`right`](Self::right) a move of their own makes a [`PartizanBoardGame`].
///
/// ```
/// use grundy::Solver;
/// use grundy::board::{Board, BoardGame};
///
/// // Cram with trominoes of both shapes.
/// let game = BoardGame::new().placing("...").placing("..|.#").in_all_directions();
/// assert_eq!(Solver::new(game).nimber(&Board::new(3, 5))?, 5);
///
/// // Kings that may not attack each other. In one row that is Dawson's chess.
/// let kings = BoardGame::new().either("???|?.?|???", "###|###|###");
/// assert_eq!(Solver::new(kings).nimber(&Board::new(1, 13))?, 4);
/// # Ok::<(), grundy::Error>(())
/// ```
///
/// # Cost
///
/// The symmetries of the rules, the cells that can no longer matter and the regions that no move joins all
/// follow from the patterns. If the rules need at most three symbols, a region within a rectangle of up to
/// 128 cells is searched on bitboards, and any other some fifty times slower.
///
/// # Errors
///
/// The methods that state rules never fail. Every question refuses a pattern that cannot be read, a board with a piece that no rule
/// names, and rules that go round in a circle, unless they are [allowed to](Self::allowing_cycles): at once if a short search finds it, and
/// otherwise when the question meets it.
#[doc(alias = "polyomino", alias = "placement game")]
#[derive(Clone, Default)]
pub struct BoardGame(Stated);

/// A [`BoardGame`] in which Left and Right have moves of their own.
///
/// ```
/// use grundy::board::{Board, BoardGame};
/// use grundy::{PartizanSolver, Side};
///
/// // Clobber: move your stone onto a neighbouring enemy.
/// let clobber = BoardGame::new().left("BW", ".B").right("WB", ".W").in_all_directions();
/// let mut solver = PartizanSolver::new(clobber);
/// assert_eq!(solver.value(&"BBW".parse()?)?.to_string(), "^");
/// assert_eq!(solver.winning_moves(&Board::chequered(2, 4), Side::Left)?.len(), 8);
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone)]
pub struct PartizanBoardGame(Stated);

#[derive(Clone, Default)]
struct Stated {
    patterns: Vec<Pattern>,
    flaw: Option<Error>,
    is_partizan: bool,
    allows_cycles: bool,
    /// For boards upright and on their side. They are worked out by the first question.
    rules: Arc<OnceLock<Result<[Arc<Rules>; 2]>>>,
}

impl Stated {
    fn with(mut self, pattern: Result<Pattern>) -> Self {
        match pattern {
            Ok(pattern) => self.patterns.push(pattern),
            Err(error) => self.flaw = self.flaw.or(Some(error)),
        }
        Self { rules: Arc::default(), ..self }
    }

    fn placing(self, shape: &str) -> Self {
        let is_cell =
            |sign: char| [EMPTY, BLOCKED, ANY, '|'].contains(&sign) || sign.is_whitespace();
        if let Some(sign) = shape.chars().find(|&sign| !is_cell(sign)) {
            let problem =
                format!("the shape {shape:?} holds {sign:?}, expected rows of . and # joined by |");
            return self.with(Err(Error::invalid_input(problem)));
        }
        let before = shape.replace(BLOCKED, &ANY.to_string());
        let after = before.replace(EMPTY, &BLOCKED.to_string());
        self.with(Pattern::read(&before, &after, None))
    }

    fn turned(mut self, turns: &[Turn]) -> Self {
        let images = self.patterns.iter().flat_map(|it| turns.iter().map(|&turn| it.turned(turn)));
        self.patterns = std::collections::BTreeSet::from_iter(images).into_iter().collect();
        Self { rules: Arc::default(), ..self }
    }

    fn repeating(mut self) -> Self {
        let patterns = std::mem::take(&mut self.patterns);
        patterns.iter().fold(self, |stated, pattern| stated.with(pattern.repeating()))
    }

    fn both_ways(&self) -> Result<&[Arc<Rules>; 2]> {
        let derive = || {
            self.flaw.clone().map_or(Ok(()), Err)?;
            if !(1..=MAX_RULES).contains(&self.patterns.len()) {
                let count = self.patterns.len();
                return Err(Error::invalid_input(format!(
                    "found {count} rules, expected 1 to {MAX_RULES}"
                )));
            }
            let sides = |pattern: &Pattern| match pattern.side {
                None if self.is_partizan => Side::BOTH.map(Some).to_vec(),
                side => vec![side],
            };
            let owned = |it: &Pattern| {
                Vec::from_iter(sides(it).into_iter().map(|side| Pattern { side, ..it.clone() }))
            };
            let rules = Rules::new(self.patterns.iter().flat_map(owned).collect());
            if !self.allows_cycles {
                rules.refuse_loops()?;
            }
            let transposed = Arc::new(rules.transposed());
            Ok([Arc::new(rules), transposed])
        };
        self.rules.get_or_init(derive).as_ref().map_err(Error::clone)
    }

    fn rules(&self) -> Result<&Rules> {
        self.both_ways().map(|[upright, _]| &**upright)
    }

    fn split(&self, board: Board, out: &mut Parts<Board>) {
        match self.rules() {
            Ok(rules) => rules.split(&board, out),
            Err(_) => out.push(board),
        }
    }

    /// Offers each region to the narrowest frame that holds it, if a `W` has room for that.
    fn frames<R, T, W, const P: usize>(&self) -> Plan<R, T>
    where
        R: Ruleset<Position = Board> + 'static,
        T: Theory<R> + Theory<Packed<W, P>>,
        W: Word,
    {
        let (stated, transposes) = (self.clone(), self.rules().is_ok_and(Rules::transposes));
        let frame = move |board: &Board| {
            let (rows, columns) = (board.rows(), board.columns());
            (rows.min(columns).max(1), rows < columns && !transposes)
        };
        let choose = move |board: &Board| {
            let (width, is_transposed) = frame(board);
            let fits = width * board.rows().max(board.columns()) <= W::CAPACITY;
            fits.then_some(2 * width + usize::from(is_transposed))
        };
        let build = move |board: &Board| {
            let (width, is_transposed) = frame(board);
            Ok(Packed::new(&stated.both_ways()?[usize::from(is_transposed)], width, is_transposed))
        };
        Plan::via_one_of(choose, build, Packed::<W, P>::pack, |frame, at| Some(frame.unpack(at)))
    }

    fn plan<R, T>(&self) -> Plan<R, T>
    where
        R: Ruleset<Position = Board> + Sync + 'static,
        T: Theory<R> + Theory<Packed<u64, 1>> + Theory<Packed<u128, 1>>,
        T: Theory<Packed<u64, 2>> + Theory<Packed<u128, 2>>,
    {
        let plan = match self.rules().map_or(0, |rules| rules.symbols.len()) {
            1 => self.frames::<R, T, u64, 1>().or(self.frames::<R, T, u128, 1>()),
            2 | 3 => self.frames::<R, T, u64, 2>().or(self.frames::<R, T, u128, 2>()),
            _ => Plan::last_resort(),
        };
        plan.threads()
    }
}

impl BoardGame {
    /// The game with no move yet.
    ///
    /// ```
    /// # use grundy::{Solver, board::{Board, BoardGame}};
    /// let cram = BoardGame::new().placing("..").in_all_directions();
    /// assert_eq!(Solver::new(cram).nimber(&Board::new(3, 4))?, 1);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn new() -> Self {
        Self::default()
    }

    /// Its bitboards of one width, for rules that need one symbol. Its plan would compile those for three as well.
    pub(crate) fn packed<W: Word>(&self, width: usize) -> Result<Packed<W, 1>> {
        Ok(Packed::new(&self.0.both_ways()?[0], width, false))
    }
}

macro_rules! board_game {
    ($name:ident) => {
        /// # Stating the moves
        impl $name {
            /// Lets either player cover empty cells in this shape. It is written as a board, with `#` for the
            /// cells that are not part of it.
            ///
            /// ```
            /// # use grundy::{Solver, board::{Board, BoardGame}};
            /// let corners = BoardGame::new().placing("..|.#");
            /// assert_eq!(Solver::new(corners).moves(&Board::new(3, 3))?.len(), 4);
            /// # Ok::<(), grundy::Error>(())
            /// ```
            #[must_use]
            pub fn placing(self, shape: &str) -> Self {
                Self(self.0.placing(shape))
            }

            /// Lets either player replace the pattern `before` by `after`.
            ///
            /// ```
            /// # use grundy::{Solver, board::BoardGame};
            /// let pegs = BoardGame::new().either("oo.", "..o").mirrored();
            /// assert_eq!(Solver::new(pegs).moves(&".oo.".parse()?)?.len(), 2);
            /// # Ok::<(), grundy::Error>(())
            /// ```
            #[must_use]
            pub fn either(self, before: &str, after: &str) -> Self {
                Self(self.0.with(Pattern::read(before, after, None)))
            }

            /// Lets Left replace the pattern `before` by `after`.
            ///
            /// ```
            /// # use grundy::{PartizanSolver, board::{Board, BoardGame}};
            /// let domineering = BoardGame::new().left(".|.", "#|#").right("..", "##");
            /// assert_eq!(PartizanSolver::new(domineering).value(&Board::new(2, 2))?.to_string(), "+-1");
            /// # Ok::<(), grundy::Error>(())
            /// ```
            #[must_use]
            pub fn left(self, before: &str, after: &str) -> PartizanBoardGame {
                let stated = self.0.with(Pattern::read(before, after, Some(Side::Left)));
                PartizanBoardGame(Stated { is_partizan: true, ..stated })
            }

            /// Lets Right replace the pattern `before` by `after`.
            ///
            /// ```
            /// # use grundy::{PartizanSolver, board::{Board, BoardGame}};
            /// // Only Right can move, and he has room for two dominoes.
            /// let game = BoardGame::new().right("..", "##");
            /// assert_eq!(PartizanSolver::new(game).value(&Board::new(1, 5))?.to_string(), "-2");
            /// # Ok::<(), grundy::Error>(())
            /// ```
            #[must_use]
            pub fn right(self, before: &str, after: &str) -> PartizanBoardGame {
                let stated = self.0.with(Pattern::read(before, after, Some(Side::Right)));
                PartizanBoardGame(Stated { is_partizan: true, ..stated })
            }

            /// Allows each rule so far in all its turns and mirror images.
            ///
            /// ```
            /// # use grundy::{Solver, board::{Board, BoardGame}};
            /// // An L-tetromino has eight images, and each fits 3x3 in two places.
            /// let game = BoardGame::new().placing("...|.##").in_all_directions();
            /// assert_eq!(Solver::new(game).moves(&Board::new(3, 3))?.len(), 16);
            /// # Ok::<(), grundy::Error>(())
            /// ```
            #[must_use]
            #[doc(alias = "rotations")]
            pub fn in_all_directions(self) -> Self {
                Self(self.0.turned(&Vec::from_iter(Turn::all())))
            }

            /// Lets the piece of each rule so far go on in the same way, any number of times within one move. A step
            /// then becomes a slide, and a jump a run of jumps in one line. Each rule must move just one piece.
            ///
            /// ```
            /// # use grundy::{Solver, board::BoardGame};
            /// // Coins slide to the left, and cannot pass each other.
            /// let silver_dollar = BoardGame::new().either(".o", "o.").repeating();
            /// assert_eq!(Solver::new(silver_dollar).nimber(&"..o.o....o".parse()?)?, 2 ^ 4);
            /// # Ok::<(), grundy::Error>(())
            /// ```
            #[must_use]
            #[doc(alias = "sliding")]
            pub fn repeating(self) -> Self {
                Self(self.0.repeating())
            }

            /// Accepts rules that go round in a circle. Ask [`LoopySolver`](crate::LoopySolver) about such a game, or
            /// [`PartizanSolver::loopy_value`](crate::PartizanSolver::loopy_value).
            ///
            /// ```
            /// # use grundy::{LoopyOutcome, LoopySolver, board::BoardGame};
            /// let to_and_fro = BoardGame::new().either("o.", ".o").mirrored().allowing_cycles();
            /// assert_eq!(LoopySolver::new(to_and_fro).outcome(&"o..".parse()?)?, LoopyOutcome::D);
            /// # Ok::<(), grundy::Error>(())
            /// ```
            #[must_use]
            #[doc(alias = "loopy")]
            pub fn allowing_cycles(self) -> Self {
                Self(Stated { allows_cycles: true, rules: Arc::default(), ..self.0 })
            }

            /// Allows each rule so far with left and right exchanged, or top and bottom, or both. A row stays a row.
            ///
            /// ```
            /// # use grundy::{Solver, board::{Board, BoardGame}};
            /// // The two Z-tetrominoes that lie flat, each in two places.
            /// let game = BoardGame::new().placing("..#|#..").mirrored();
            /// assert_eq!(Solver::new(game).moves(&Board::new(3, 3))?.len(), 4);
            /// # Ok::<(), grundy::Error>(())
            /// ```
            #[must_use]
            pub fn mirrored(self) -> Self {
                Self(self.0.turned(&[0, 1, 2, 3].map(Turn)))
            }
        }

        impl Ruleset for $name {
            type Position = Board;
            type Move = BoardMove;

            fn moves(&self, board: &Board, out: &mut Moves<BoardMove>) -> Result<()> {
                self.0.rules()?.moves(board, out)
            }

            fn play(&self, board: &Board, mv: &BoardMove) -> Board {
                board.after(mv)
            }

            fn check(&self, board: &Board) -> Result<()> {
                board.check_symbols(&self.0.rules()?.known)
            }

            fn canonical(&self, board: Board) -> Board {
                match self.0.rules() {
                    Ok(rules) => rules.canonical(board),
                    Err(_) => board,
                }
            }

            fn heap_bytes(&self, board: &Board) -> usize {
                board.heap_bytes()
            }

            /// The rules themselves, so that stored work needs no name.
            fn id(&self) -> Option<GameId> {
                Some(GameId::call("patterns", &self.0.rules().ok()?.patterns))
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "[{}]", crate::text::joined(&self.0.patterns, ", "))
            }
        }
    };
}

board_game!(BoardGame);
board_game!(PartizanBoardGame);

impl Impartial for BoardGame {
    const CLAIMS_ARE_TESTED: bool = true;

    fn split(&self, board: Board, out: &mut Parts<Board>) {
        self.0.split(board, out);
    }

    fn effort(&self, board: &Board) -> u64 {
        (board.cells().filter(|&(_, symbol)| symbol != BLOCKED).count() as u64).saturating_pow(4)
    }

    #[inline]
    fn plan(&self) -> Plan<Self> {
        self.0.plan().pruned()
    }
}

impl Partizan for PartizanBoardGame {
    const CLAIMS_ARE_TESTED: bool = true;

    fn owner(&self, _: &Board, mv: &BoardMove) -> Side {
        mv.side.unwrap_or(Side::Left)
    }

    fn split(&self, board: Board, out: &mut Parts<Board>) {
        self.0.split(board, out);
    }

    fn effort(&self, board: &Board) -> u64 {
        board.cells().filter(|&(_, symbol)| symbol != BLOCKED).count() as u64
    }

    #[inline]
    fn plan(&self) -> Plan<Self, Forms> {
        self.0.plan()
    }
}
