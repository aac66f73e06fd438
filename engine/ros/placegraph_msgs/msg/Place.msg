# The answer to one frame, with that frame's header. An empty string is none.
std_msgs/Header header
string scene
float32 confidence
# Act only on an answer that has this set.
bool confident
# With a map.
string room
float32 room_confidence
# What to say now; mostly nothing.
string speech
# The whole answer, as `placegraph track --json` prints it.
string json
