ObjectHypothesisWithPose[] results
