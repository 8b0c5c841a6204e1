export const MOVES = '1. e4 e5 2. Nf3 (2. f4 exf4) 2... Nc6 3. Bb5 {[%cal Gb5c6][%csl Re5]} 3... a6 *';
export const HOSTILE = '<img src=x onerror=alert(1)> [go](command:workbench.action.closeWindow)';
const SCHOLAR = `[Event "Club night"]
[White "North"]
[Black "South"]
[WhiteElo "1510"]
[TimeControl "300+0"]

1. e4 {[%eval 0.2] [%clk 0:04:58]} 1... e5 {[%eval 0.25] [%clk 0:04:55]} 2. Bc4 {[%eval 0.1] [%clk 0:04:50]}
2... Nc6 {[%eval 0.15] [%clk 0:04:41]} 3. Qh5 {[%eval -0.2] [%clk 0:04:47]} 3... Nf6 {[%eval #1] [%clk 0:04:02]}
4. Qxf7# {[%clk 0:04:45]} 1-0
`;
const IMMORTAL =
  '1. e4 e5 2. f4 exf4 3. Bc4 Qh4+ 4. Kf1 b5 5. Bxb5 Nf6 6. Nf3 Qh6 7. d3 Nh5 8. Nh4 Qg5 9. Nf5 c6 10. g4 Nf6 11. Rg1 cxb5 12. h4 Qg6 13. h5 Qg5 14. Qf3 Ng8 15. Bxf4 Qf6 16. Nc3 Bc5 17. Nd5 Qxb2 18. Bd6 Bxg1 19. e5 Qxa1+ 20. Ke2 Na6 21. Nxg7+ Kd8 22. Qf6+ Nxf6 23. Be7# 1-0';
export const START = 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w';
export const AFTER_E5 = 'rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w';
export const AFTER_NF3 = '4p3/4P3/5N2/PPPP1PPP/RNBQKB1R b';
export const AFTER_F4 = '4p3/4PP2/8/PPPP2PP/RNBQKBNR b';
export const MATE_IN_ONE = '6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1';

export const FILES = {
  'study.pgn': `[White "${HOSTILE}"]\n\n{${HOSTILE}} ${MOVES}\n\n[White "Second"]\n\n1. d4 d5 *\n`,
  'edit.pgn': '1. e4 e5 2. Nf3 Nc6 *\n',
  'keep.pgn': '1. e4 e5 (1... c5) *\n',
  'club.pgn': Array.from({ length: 400 }, (_, index) => `[White "Player${index + 1}"]\n\n1. e4 e5 *\n\n`).join(''),
  'other.txt': 'No chess here.\n',
  'long.pgn': `Nc3 Nc6 Nb1 Nb8\n${'Nf3 Nf6 Ng1 Ng8\n'.repeat(24_999)}*\n`,
  'wrapped.pgn': `${IMMORTAL}\r\n`,
  'white.pgn': '1. e4 e5 (1... c5 2. c3) 2. Nf3 Nc6 3. Bb5 *\n',
  'puzzles.pgn': `[FEN "7k/8/8/8/8/8/R7/1R2K3 w - - 0 1"]\r\n\r\n1. Ra7 Kg8 2. Rb8# *\r\n\r\n[FEN "4k3/8/8/8/3n4/8/7P/R3K3 b - - 0 30"]\r\n\r\n30... Nc2+ 31. Kd2 Nxa1 *\r\n`,
  'scholar.pgn': SCHOLAR,
  'lesson.md': '# Lesson\n\n```pgn\n1. c4 g6 *\n```\n',
  'notes.txt': `Mate in one:\n${MATE_IN_ONE}\n`,
};
