//! Games of chance and random processes.

use num_rational::BigRational;

use super::{Answer, Entry, Request};
use crate::Result;
use crate::chance::{AllHeads, Election, FirstToN, LostPennies, MinMax, ShuffleDistance};
use crate::chance::{Parrondo, PickRecord, Probability, RandomPile, SetAside, TopToBottom};
use crate::text::{Call, Text, read_exact};

pub(super) const ENTRIES: &[Entry] = &[
    Entry {
        signature: "random-pile",
        summary: "R takes a random number of counters and D takes one; the value is D's chance",
        position: "the number of counters",
        questions: &[&["value", "length", "approx-value", "approx-length"]],
        answer: random_pile,
    },
    Entry {
        signature: "minmax-random(ALICE,BOB)",
        summary: "each outcome is Bob's with probability p; a player's record is sequence or count",
        position: "the number of rounds",
        questions: &[&["value(p)", "counts", "approx-value(p)", "approx-threshold"]],
        answer: min_max,
    },
    Entry {
        signature: "all-heads(p)",
        summary: "flip coins and set heads aside until none is left; RULE is one, all or left out",
        position: "the number of coins, or inf for approx-value",
        questions: &[
            &["value(RULE)", "slope", "local-minima", "local-maxima", "records"],
            &["approx-value(RULE)", "approx-slope"],
        ],
        answer: all_heads,
    },
    Entry {
        signature: "walk-election(w1,...)",
        summary: "the players whom a random walk visits stay; a step of s has the weight ws",
        position: "the number of players",
        questions: ELECTION,
        answer: |request| {
            let weights = request.ruleset.integers("a weight of 0 or more")?;
            election(request, &placed(request.ruleset.name, Election::walk(weights))?)
        },
    },
    Entry {
        signature: "coin-election(p)",
        summary: "in each round each player stays with probability p",
        position: "the number of players",
        questions: ELECTION,
        answer: |request| {
            let [p] = request.ruleset.exactly()?;
            election(request, &placed(p, Election::coin(Probability::read(p)?))?)
        },
    },
    Entry {
        signature: "first-to-n(REGIME)",
        summary: "a match to n wins; REGIME is fixed,p or polya,a,b or draw,a,b",
        position: "the number of wins that ends the match",
        questions: &[
            &["value", "win-probability", "length", "margins"],
            &["approx-value", "approx-win-probability", "approx-length"],
        ],
        answer: first_to_n,
    },
    Entry {
        signature: "parrondo(p0,p1,p2,p3)",
        summary: "a coin depends on the neighbours' last games; PLAY is mix,g or pattern,r,s or left out",
        position: "the number of players on the circle",
        questions: &[&["value(PLAY)", "approx-value(PLAY)"]],
        answer: parrondo,
    },
    Entry {
        signature: "top-to-bottom(k,...)",
        summary: "move the top card to one of the bottom k places; symmetric and lazy may follow k",
        position: "the number of cards",
        questions: &[
            &["distance(t)", "separation(t)", "l2-squared(t)", "mixing-time(e)"],
            &[
                "approx-distance(t)",
                "approx-separation(t)",
                "approx-l2-squared(t)",
                "approx-mixing-time(e)",
            ],
        ],
        answer: top_to_bottom,
    },
    Entry {
        signature: "lost-pennies",
        summary: "tug-of-war with stakes that are lost; x is a central ratio, WHO is maxine or mina",
        position: "l k for the sites -l to k, or inf",
        questions: &[
            &["approx-margin(x)", "approx-least-margin", "approx-stake(WHO,x,i)"],
            &["approx-payoff(WHO,x,i)", "equilibria(y)", "approx-equilibria(y)"],
        ],
        answer: |request| request.by_theorem(|| lost_pennies(request)),
    },
];

const ELECTION: &[&[&str]] =
    &[&["length", "survivors(t)", "sole-survivor", "approx-length", "approx-sole-survivor"]];

/// Names the place of a parameter that a constructor refuses.
fn placed<T>(place: Text<'_>, result: Result<T>) -> Result<T> {
    result.map_err(|error| place.error(error))
}

fn positive(text: Text<'_>) -> Result<BigRational> {
    let number = read_exact(text.as_str()).filter(|number| *number > BigRational::default());
    number.ok_or_else(|| text.expected("a positive number, as in 3 or 29/50"))
}

/// `name(kind, a, b)` as `kind(a, b)`.
fn inner_call<'a>(call: &Call<'a>) -> Option<Call<'a>> {
    let (&name, arguments) = call.arguments.split_first()?;
    Some(Call { name, arguments: arguments.to_vec() })
}

fn random_pile(request: &Request<'_>) -> Result<Answer> {
    let counters = request.position.integer("a number of counters")?;
    match request.question {
        "value" => RandomPile.value(counters, request.budget).map(Answer::of),
        "length" => RandomPile.length(counters, request.budget).map(Answer::of),
        "approx-value" if !request.budget.uses_theorems() => {
            RandomPile.value(counters, request.budget).map(|value| request.number(value))
        }
        "approx-value" => Ok(Answer::approx(RandomPile.approx_value(counters))),
        _ => Ok(Answer::approx(RandomPile.approx_length(counters))),
    }
}

fn min_max(request: &Request<'_>) -> Result<Answer> {
    let records = [("sequence", PickRecord::Sequence), ("count", PickRecord::Count)];
    let [alice, bob] = request.ruleset.exactly()?.map(|text| text.choose("a record", records));
    let (game, budget) = (MinMax::new(alice?, bob?), request.budget);
    let rounds = request.position.integer("a number of rounds")?;
    let p = || Probability::read(request.asked.exactly::<1>()?[0]);
    match request.question {
        "value" => game.value(rounds, &p()?, budget).map(Answer::of),
        "counts" => Ok(Answer::list(game.labelling_counts(rounds, budget)?, "none")),
        "approx-value" => game.approx_value(rounds, &p()?, budget).map(Answer::approx),
        _ => game.approx_threshold(rounds, budget).map(Answer::approx),
    }
}

fn all_heads(request: &Request<'_>) -> Result<Answer> {
    let ([p], budget) = (request.ruleset.exactly()?, request.budget);
    let game = placed(p, AllHeads::new(Probability::read(p)?))?;
    let rules = [("best", SetAside::Best), ("one", SetAside::One), ("all", SetAside::All)];
    let rule = match request.asked.arguments.len() {
        0 => SetAside::Best,
        _ => request.asked.exactly::<1>()?[0].choose("a rule", rules)?,
    };
    let has_limit = request.is_approx() && rule != SetAside::All;
    let coins = match has_limit && request.position.is("inf") {
        true => u64::MAX,
        false => request.position.integer("a number of coins")?,
    };
    if request.question.ends_with("slope") && Probability::read(p)? != Probability::new(1, 2)? {
        return Err(p.expected("1/2, where the slope is taken"));
    }
    match request.question {
        "value" => game.value(coins, rule, budget).map(Answer::of),
        "approx-value" => game.approx_value(coins, rule, budget).map(Answer::approx),
        "slope" => AllHeads::slope(coins, budget).map(Answer::of),
        "approx-slope" => AllHeads::approx_slope(coins, budget).map(Answer::approx),
        "local-minima" => Ok(Answer::list(game.trend(coins, budget)?.local_minima(), "none")),
        "local-maxima" => Ok(Answer::list(game.trend(coins, budget)?.local_maxima(), "none")),
        _ => Ok(Answer::list(game.trend(coins, budget)?.records(), "none")),
    }
}

fn election(request: &Request<'_>, game: &Election) -> Result<Answer> {
    let (players, budget) = (request.position.integer("a number of players")?, request.budget);
    match request.question {
        "length" => game.length(players, budget).map(Answer::of),
        "approx-length" => game.approx_length(players, budget).map(Answer::approx),
        "sole-survivor" => game.sole_survivor(players, budget).map(Answer::of),
        "approx-sole-survivor" => game.approx_sole_survivor(players, budget).map(Answer::approx),
        _ => {
            let rounds = request.asked.exactly::<1>()?[0].integer("a number of rounds")?;
            Ok(Answer::list(game.survivor_law(players, rounds, budget)?, "none"))
        }
    }
}

fn regime(ruleset: &Call<'_>) -> Result<FirstToN> {
    let missing = || ruleset.name.error("a regime must follow, as in first-to-n(fixed,3/5)");
    let regime = inner_call(ruleset).ok_or_else(missing)?;
    let kind =
        regime.name.choose("a regime", ["fixed", "polya", "draw"].map(|kind| (kind, kind)))?;
    if kind == "fixed" {
        return Probability::read(regime.exactly::<1>()?[0]).map(FirstToN::fixed);
    }
    let [first, second] = regime.exactly()?.map(|balls| balls.integer("a number of balls"));
    match kind {
        "polya" => placed(regime.name, FirstToN::polya(first?, second?)),
        _ => Ok(FirstToN::without_replacement(first?, second?)),
    }
}

fn first_to_n(request: &Request<'_>) -> Result<Answer> {
    let (game, budget) = (regime(&request.ruleset)?, request.budget);
    let target = request.position.integer("a number of wins")?;
    match request.question {
        "value" => game.value(target, budget).map(Answer::of),
        "approx-value" => game.approx_value(target, budget).map(Answer::approx),
        "win-probability" => game.win_probability(target, budget).map(Answer::of),
        "approx-win-probability" => game.approx_win_probability(target, budget).map(Answer::approx),
        "length" => game.length(target, budget).map(Answer::of),
        "approx-length" => game.approx_length(target, budget).map(Answer::approx),
        _ => Ok(Answer::list(game.margin_law(target, budget)?, "none")),
    }
}

fn parrondo(request: &Request<'_>) -> Result<Answer> {
    let [p0, p1, p2, p3] = request.ruleset.exactly()?.map(Probability::read);
    let mut game = Parrondo::new([p0?, p1?, p2?, p3?]);
    if let Some(play) = inner_call(&request.asked) {
        game = if play.name.choose("a way to play", [("mix", true), ("pattern", false)])? {
            game.mixed(&Probability::read(play.exactly::<1>()?[0])?)
        } else {
            let [fair, biased] = play.exactly()?.map(|turns| turns.integer("a number of turns"));
            placed(play.name, game.pattern(fair?, biased?))?
        };
    }
    let players = request.position.integer("a number of players")?;
    match request.question {
        "value" => game.value(players, request.budget).map(Answer::of),
        _ => game.approx_value(players, request.budget).map(Answer::approx),
    }
}

fn shuffle(ruleset: &Call<'_>) -> Result<TopToBottom> {
    let missing = || ruleset.name.error("the number of bottom places must follow in parentheses");
    let Call { name: places, arguments: variants } = inner_call(ruleset).ok_or_else(missing)?;
    let plain = placed(places, TopToBottom::new(places.integer("a number of places")?))?;
    variants.iter().try_fold(plain, |shuffle, variant| {
        match variant
            .choose("a variant", [("symmetric", shuffle.symmetric()), ("lazy", shuffle.lazy())])?
        {
            same if same == shuffle => Err(variant.error("this variant is named twice")),
            changed => Ok(changed),
        }
    })
}

fn top_to_bottom(request: &Request<'_>) -> Result<Answer> {
    let (shuffle, budget) = (shuffle(&request.ruleset)?, request.budget);
    let (cards, [argument]) =
        (request.position.integer("a number of cards")?, request.asked.exactly()?);
    let kind = match request.question.trim_start_matches("approx-") {
        "distance" => ShuffleDistance::TotalVariation,
        "separation" => ShuffleDistance::Separation,
        "l2-squared" => ShuffleDistance::L2Squared,
        _ => {
            let steps = shuffle.mixing_time(cards, &Probability::read(argument)?, budget)?;
            return Ok(request.number(BigRational::from_integer(steps.into())));
        }
    };
    let steps = argument.integer("a number of steps")?;
    match request.is_approx() {
        true => shuffle.approx_distance(cards, steps, kind, budget).map(Answer::approx),
        false => shuffle.distance(cards, steps, kind, budget).map(Answer::of),
    }
}

fn trail(position: Text<'_>) -> Result<LostPennies> {
    match position.words()[..] {
        [word] if word.is("inf") => Ok(LostPennies::infinite()),
        [left, right] => {
            let [left, right] = [left, right].map(|end| end.integer("the distance to an end"));
            placed(position, LostPennies::new(left?, right?))
        }
        _ => Err(position.expected("the distances to the two ends, as in 3 4, or inf")),
    }
}

fn lost_pennies(request: &Request<'_>) -> Result<Answer> {
    let trail = trail(request.position)?;
    let number = || positive(request.asked.exactly::<1>()?[0]);
    match request.question {
        "approx-margin" => Ok(Answer::approx(trail.equilibrium(&number()?)?.margin())),
        "approx-least-margin" if trail == LostPennies::infinite() => {
            Ok(Answer::approx(LostPennies::least_margin().margin()))
        }
        "approx-least-margin" => {
            Err(request.position.expected("inf, as a finite trail has every margin"))
        }
        "approx-stake" | "approx-payoff" => {
            let [player, ratio, site] = request.asked.exactly()?;
            let player = player.choose(
                "a player",
                [("maxine", LostPennies::MAXINE), ("mina", LostPennies::MINA)],
            )?;
            let (equilibrium, number) =
                (trail.equilibrium(&positive(ratio)?)?, site.integer("a site")?);
            let is_stake = request.question == "approx-stake";
            let amount = if is_stake {
                equilibrium.stake(player, number)
            } else {
                equilibrium.payoff(player, number)
            };
            placed(site, amount).map(Answer::approx)
        }
        _ => {
            let count = trail.approx_equilibria(&number()?, request.budget)?.len();
            Ok(request.number(BigRational::from_integer(count.into())))
        }
    }
}
