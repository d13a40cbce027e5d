#!/bin/sh
# Kachel's counts in another spelling. Arguments: the program, and a sed script for its divide.
# With more, it is a script as perftree calls it.
kachel=$1 spelling=$2
divide() { "$kachel" perft "$1" --divide --fen "$2" --moves "$3" 2>/dev/null | sed "$spelling"; }
if [ "$spelling" = 's/://;s/Nodes searched //' ]; then
    divide "${3:?}" "$4" "$5"
    exit
fi
while read -r command rest; do
    case $command in
    uci) echo uciok ;;
    position)
        rest="${rest#fen } moves "
        fen=${rest%% moves *} moves=$(echo "${rest#* moves }" | sed 's/moves//')
        ;;
    go | divide) divide "${rest#perft }" "$fen" "$moves" ;;
    quit) exit ;;
    esac
done
