//! What follows from a set of patterns, and play by them on a board of any size.

use super::cells::{BLOCKED, EMPTY};
use super::pattern::{Pattern, Spot, Turn};
use super::{Board, BoardMove, Direction};
use crate::budget::{Meter, MeteredMap};
use crate::engine::fold::fold_plainly;
use crate::sort::StableSort;
use crate::structures::Cell;
use crate::text::joined;
use crate::{Budget, Error, Moves, Parts, Result, Ruleset};

/// The steps that are spent in looking for a loop before the first question.
const STEPS_FOR_LOOPS: u64 = 20_000;

/// A symbol is *live* if some rule needs it. A cell with any other never changes again, and is as good as
/// off the board.
pub(super) struct Rules {
    /// Each once, and in order.
    pub patterns: Vec<Pattern>,
    /// The live symbols, in order.
    pub symbols: Vec<char>,
    /// The symbols that a board may hold: empty and blocked cells, and all that some rule names.
    pub known: String,
    /// The cells of any move hang together by these. Each leads to a later cell.
    pub links: Vec<Direction>,
    /// The turns that map the rules onto themselves.
    pub symmetries: Vec<Turn>,
    /// A turn, and a new symbol for each live one, that exchange the moves of the two players. In an
    /// impartial game it is a further symmetry, which exchanges two symbols.
    pub negation: Option<(Turn, Vec<char>)>,
    /// Whether no move brings a live symbol into a cell. A move that does not fit then never will.
    pub only_removes: bool,
    /// Whether every move leaves live symbols alone. Only cells that are stuck for good then divide a board.
    pub never_removes: bool,
}

fn tidy<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.stable_sort_by(Ord::cmp);
    items.dedup();
    items
}

impl Rules {
    pub fn new(patterns: Vec<Pattern>) -> Self {
        let patterns = tidy(patterns);
        let spots = || patterns.iter().flat_map(|pattern| &pattern.spots);
        let symbols = tidy(spots().map(|spot| spot.before).collect());
        // The rules after a turn and a change of the live symbols. All others are alike.
        let image = |turn: Turn, new: &[char], is_negated: bool| {
            let rename = |old| symbols.binary_search(&old).map_or(BLOCKED, |at| new[at]);
            let images = patterns.iter().map(|pattern| {
                let mut image = pattern.turned(turn);
                for Spot { before, after, .. } in &mut image.spots {
                    (*before, *after) = (rename(*before), rename(*after));
                }
                Pattern {
                    side: image.side.map(|side| if is_negated { !side } else { side }),
                    ..image
                }
            });
            tidy(images.collect())
        };
        let own = image(Turn(0), &symbols, false);
        // Bitboards have at most three symbols, so one exchange is all that an involution can be.
        let few = symbols.len().min(3);
        let exchanges = (0..few).flat_map(|a| (a..few).map(move |b| (a, b))).map(|(a, b)| {
            let mut new = symbols.clone();
            new.swap(a, b);
            new
        });
        let is_partizan = patterns.iter().any(|pattern| pattern.side.is_some());
        let mut candidates =
            Turn::all().flat_map(|turn| exchanges.clone().map(move |new| (turn, new)));
        let named = spots().flat_map(|spot| [spot.before, spot.after]);
        Self {
            known: tidy(named.chain([EMPTY, BLOCKED]).collect()).into_iter().collect(),
            links: tidy(patterns.iter().flat_map(Pattern::links).collect()),
            symmetries: Turn::all().filter(|&turn| image(turn, &symbols, false) == own).collect(),
            negation: candidates.find(|(turn, new)| {
                (is_partizan || *new != symbols) && image(*turn, new, true) == own
            }),
            only_removes: spots().all(|it| it.after == it.before || !symbols.contains(&it.after)),
            never_removes: spots().all(|it| symbols.contains(&it.after))
                && patterns.iter().all(|it| it.clears.is_empty()),
            symbols,
            patterns,
        }
    }

    /// Whether they are the same for a board on its side.
    pub fn transposes(&self) -> bool {
        self.symmetries.contains(&Turn::TRANSPOSE)
    }

    /// The same rules for a board on its side.
    pub fn transposed(&self) -> Self {
        Self::new(self.patterns.iter().map(|pattern| pattern.turned(Turn::TRANSPOSE)).collect())
    }

    /// Plays from the least board that each rule fits.
    pub fn refuse_loops(&self) -> Result<()> {
        let meter = Meter::new(&Budget::new().steps(STEPS_FOR_LOOPS));
        let mut seen = MeteredMap::new(&meter);
        for pattern in self.patterns.iter().filter(|_| !self.only_removes) {
            match fold_plainly(self, &pattern.board(), &mut seen, &meter, |_, _: &mut [()]| Ok(()))
            {
                Err(error) if error.is_budget() => break,
                Err(error) => {
                    let boards = joined(error.cycle(), " to ");
                    return Err(Error::invalid_input(format!(
                        "play need not end: after the rule {pattern}, it can go from {boards}, and round again"
                    )));
                }
                Ok(()) => {}
            }
        }
        Ok(())
    }

    /// The least board around the live cells.
    fn live_part(&self, board: &Board) -> Board {
        Board::around(&Vec::from_iter(
            board.cells().filter(|(_, symbol)| self.symbols.contains(symbol)),
        ))
    }

    /// Gives the groups of live cells that hang together.
    pub fn split(&self, board: &Board, out: &mut Parts<Board>) {
        let steps = Vec::from_iter(self.links.iter().flat_map(|&link| [link, link.reversed()]));
        self.live_part(board).for_each_group(
            &steps,
            |_, _| true,
            |cells| out.push(Board::around(cells)),
        );
    }
}

impl Ruleset for Rules {
    type Position = Board;
    type Move = BoardMove;

    fn moves(&self, board: &Board, out: &mut Moves<BoardMove>) -> Result<()> {
        // Two rules that need different cells may still make the same changes.
        let mut listed = MeteredMap::new(out.meter());
        for (corner, _) in board.cells() {
            out.meter().tick(self.patterns.len() as u64)?;
            for pattern in &self.patterns {
                let (mut next, mut changes) = (Some(corner), Vec::new());
                while let Some(corner) =
                    next.filter(|&corner| play_on(board, pattern, corner, &mut changes))
                {
                    let mv = BoardMove { changes: changes.clone(), side: pattern.side };
                    out.meter().tick(changes.len() as u64)?;
                    if listed.get(&mv).is_none() {
                        listed.insert(mv.clone(), (), mv.heap_bytes())?;
                        mv.push_to(out)?;
                    }
                    next = pattern.stride.map(|stride| stride.from(corner));
                }
            }
        }
        Ok(())
    }

    fn play(&self, board: &Board, mv: &BoardMove) -> Board {
        board.after(mv)
    }

    fn canonical(&self, board: Board) -> Board {
        self.live_part(&board).least_of(self.symmetries.iter().copied())
    }
}

/// Adds to the changes of a move so far, if the pattern then fits at this corner. They are kept in order.
fn play_on(
    board: &Board,
    pattern: &Pattern,
    corner: Cell,
    changes: &mut Vec<(Cell, char)>,
) -> bool {
    let place = |spot: &Spot| {
        Cell::new(
            corner.row().saturating_add(spot.cell.row()),
            corner.column().saturating_add(spot.cell.column()),
        )
    };
    let symbol =
        |cell| changes.iter().find(|it| it.0 == cell).map(|it| it.1).or_else(|| board.get(cell));
    let fits = pattern.spots.iter().all(|spot| symbol(place(spot)) == Some(spot.before));
    if fits {
        let cleared = pattern.clears.iter().map(|step| (step.from(corner), BLOCKED));
        let placed = pattern.spots.iter().map(|spot| (place(spot), spot.after)).chain(cleared);
        changes.retain(|&(cell, _)| placed.clone().all(|(other, _)| other != cell));
        changes.extend(placed.filter(|&(cell, new)| board.get(cell).is_some_and(|old| old != new)));
        changes.sort_unstable();
    }
    fits
}
