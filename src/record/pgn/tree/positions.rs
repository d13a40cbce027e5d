//! The positions and the games that a tree's nodes stand for.

use super::{EditError, Node, NodeId, Step, Tree};
use crate::games::{MoveError, Rules};
use crate::record::pgn::record::after_pass;
use crate::record::{AnyGame, TypedGame};

const ALL_LEGAL: &str = "a tree holds only legal moves";

impl Tree {
    /// The position after a node's move.
    pub fn fen(&self, id: NodeId) -> String {
        self.game_at(id).fen()
    }

    /// A tree with a game's moves, and no tags.
    #[doc(hidden)]
    pub fn of_game(game: &AnyGame) -> Self {
        let mut tree = Self::starting_as(game);
        tree.play_line(NodeId::ROOT, game.moves()).expect("the moves of a game fit a tree");
        tree
    }

    /// The main line. After a null move, it starts there.
    #[doc(hidden)]
    pub fn main_game(&self) -> AnyGame {
        self.game_at(self.end())
    }

    /// The game up to a node. After a null move, it starts there.
    #[doc(hidden)]
    pub fn game_at(&self, id: NodeId) -> AnyGame {
        self.games_to(id).pop().expect("there is one more game than null moves")
    }

    /// The moves up to a node, as the games between their null moves.
    #[doc(hidden)]
    pub fn games_to(&self, id: NodeId) -> Vec<AnyGame> {
        with_game!(&self.start, start => {
            let (mut games, mut game) = (Vec::new(), start.clone());
            for node in self.line_to(id).into_iter().map(|id| &self[id]) {
                if node.is_null() {
                    let next = TypedGame::new(after_pass(game.position()).expect(ALL_LEGAL));
                    games.push(std::mem::replace(&mut game, next).into());
                } else {
                    game.play_uci(node.uci()).expect(ALL_LEGAL);
                }
            }
            games.push(game.into());
            games
        })
    }

    /// Lets the moves start where `game` does, as in Schachen from the same deal with more or fewer
    /// tiles shown. If one of them is not legal from there, nothing changes.
    #[doc(hidden)]
    pub fn set_start(&mut self, game: &AnyGame) -> Result<(), EditError> {
        let nodes = with_game!(game, game => self.nodes_from(game.start()))?;
        for (id, node) in nodes {
            self[id].take_move_of(node);
        }
        self.start = game.first(0);
        Ok(())
    }

    fn nodes_from<G: Rules>(&self, start: &G) -> Result<Vec<(NodeId, Node)>, MoveError> {
        let mut nodes = vec![(NodeId::ROOT, Node::root(start))];
        // The positions before and after the last move, of this line and of those around it.
        let (mut line, mut outer) = ([start.clone(), start.clone()], Vec::new());
        for step in self.walk() {
            match step {
                Step::Open(_) => {
                    outer.push(line.clone());
                    line.swap(0, 1);
                }
                Step::Close(_) => line = outer.pop().unwrap_or(line),
                Step::Move(id) => {
                    let ([_, before], old) = (line, &self[id]);
                    let mv = (!old.is_null()).then(|| before.parse_uci(old.uci())).transpose()?;
                    let (node, after) = Node::of_move(old.ply(), &before, mv)?;
                    nodes.push((id, node));
                    line = [before, after];
                }
            }
        }
        Ok(nodes)
    }
}
