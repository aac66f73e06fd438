"""placegraph's ROS 2 node."""
