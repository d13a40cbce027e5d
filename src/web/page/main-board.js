// The page's large board, which all modes share.

import { Board } from "./board/board.js";
import { byId } from "./dom.js";

export const board = new Board(byId("board"));
