include(evaluation.cmake)
