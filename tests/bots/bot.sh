# An external bot that plays the first legal move, or misbehaves as its argument says.
# It leaves what it hears in heard.PID, and its own process id and any child's in pids.
echo $$ >>pids
case $1 in
dead) exit 3 ;;
banner) echo 'Loading...' ;;
mute) exec sleep 600 ;;
parent | stubborn | orphan) sleep 600 2>/dev/null & echo $! >>pids ;;
esac
read -r line
printf '%s\n' "$line" >>heard.$$
echo '{"name": "test"}'
[ "$1" = deaf ] && exec sleep 600
while read -r line; do
    printf '%s\n' "$line" >>heard.$$
    move=${line##*\"legal\":\[\"}
    move=${move%%\"*}
    case $1 in
    crash | orphan) exit 3 ;;
    once) mkdir crashed 2>/dev/null && exit 3 ;;
    hang | stubborn) trap '' INT TERM; : >asked; sleep 600 ;;
    held) : >asked; until [ -e released ]; do sleep 0.1; done ;;
    stalls) echo >>.asked; [ "$(wc -l <.asked)" -eq "$2" ] && : >.stalled && sleep 600 ;;
    flood) yes | tr -d '\n' ;;
    blanks) yes '' ;;
    twice) printf '{"move": "%s"}\n{"move": "%s"}\n' "$move" "$move"; continue ;;
    illegal) move=nonsense ;;
    garbage) printf '\033[2J\377\n' ;;
    windows) printf '\357\273\277{"move": "%s", "depth": 3}\r\n\r\n' "$move"; continue ;;
    last) move=${line%\"*} && move=${move##*\"} ;;
    fickle) [ -n "$other" ] && move=${line%\"*} && move=${move##*\"} && other= || other=1 ;;
    esac
    printf '{"move": "%s"}\n' "$move"
done
: >ended.$$
