/// Why a move or a deal was refused. The reason never depends on a hidden card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Illegal {
    /// The round is over, or has not been dealt.
    #[error("no round is in play")]
    NoRound,
    /// A round is in play, or the game is over.
    #[error("no deal is due")]
    NoDealDue,
    /// The player does not hold that card.
    #[error("that card is not in the hand")]
    NotInHand,
    /// The move belongs to another part of the turn.
    #[error("that move does not belong to this part of the turn")]
    OutOfOrder,
    /// The slot holds no card.
    #[error("that slot holds no card")]
    EmptySlot,
    /// A peek names one slot twice, or the higher slot first.
    #[error("a peek takes two different slots, the lower first")]
    BadPeek,
    /// There is no card to match.
    #[error("the pile is empty")]
    EmptyPile,
    /// The drawn card does not have that effect.
    #[error("the drawn card does not have that effect")]
    NoSuchEffect,
    /// The drawn card may not be thrown away.
    #[error("the drawn card cannot simply be discarded")]
    NoFreeDiscard,
}
