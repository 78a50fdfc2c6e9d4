#include "engine/rule/long_range_shapes.h"

#include <stdlib.h>

RuleGrid range_shape_grid(char letter) {
  return letter == 'L' ? GRID_TRIANGULAR : strchr("HA3", letter) ? GRID_HEXAGONAL : GRID_SQUARE;
}

bool range_shape_has(char letter, int range, int row, int column) {
  int down = abs(row), across = abs(column), squared = row * row + column * column;
  switch (letter) {
  case 'N': return down + across <= range;           /* diamond */
  case 'C': return squared <= range * range + range; /* circle, through the middle of an edge */
  case '2': return squared <= range * range;         /* circle, through the middle of a cell */
  case 'B': return (down + across) % 2 == 1;         /* the other colour of a chessboard */
  case 'D': return (down + across) % 2 == 0;         /* the same colour */
  case '+': return row == 0 || column == 0;          /* cross */
  case 'X': return down == across;                   /* saltire */
  case '*': return row == 0 || column == 0 || down == across; /* star */
  case '#': return down == 1 || across == 1;                  /* hash */
  case 'H': return abs(row - column) <= range;                /* hexagon */
  case 'A': return row == 0 || column == 0 || row == column;  /* asterisk */
  case '3':
    return (row == 0 && column < 0) || (column == 0 && row < 0) ||
           (row == column && row > 0);                                      /* tripod */
  case 'L': return down <= range && across <= 2 * range - down + (row < 0); /* triangles */
  default: return true;                                                     /* box */
  }
}
