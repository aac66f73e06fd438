# A sign, and where it points.
std_msgs/Header header
string sign
# As drawn: up, up_right, right and so on round to up_left; or u_turn, turn_left or turn_right.
# Empty if it has no arrow.
string direction
string text
string words
# open, doubtful, closed or hazard. Follow only a sign that is open.
string status
# Such as "exit 3: go left".
string phrase
