# A sign, and where it points.
std_msgs/Header header
string sign
# As drawn: up, up_right, right and so on round to up_left. Empty if it has no arrow.
string direction
string text
string words
# Such as "exit 3: go left".
string phrase
