# A place that was entered, or stairs or a platform that came into view; or, if `entered` is empty, a sign that came into view.
std_msgs/Header header
string entered
string room
Direction sign
string phrase
