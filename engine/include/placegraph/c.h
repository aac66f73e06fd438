/* placegraph's live stream for C, and for any language that can call it. Link libplacegraph_c.
 * Options and replies are JSON in UTF-8, with the keys of docs/phone.md. */
#ifndef PLACEGRAPH_C_H
#define PLACEGRAPH_C_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* For one thread at a time. Sessions share nothing. */
typedef struct placegraph_session placegraph_session;

/* `options` may be NULL. Nothing is downloaded. Returns NULL if it fails. */
placegraph_session* placegraph_open(const char* options);

/* Takes an upright frame at `t` seconds, which is only read, and only during the call. `encoding`
 * is as in ROS, such as "rgb8", "rgba8", "mono8" or "nv21", and `step` is the bytes of a row. */
const char* placegraph_see(placegraph_session* session, const void* pixels, size_t size, const char* encoding, int width, int height, size_t step, double t);

/* Takes a request such as {"to": "exit"}, on the frames' clock. Both calls return a reply that
 * lasts until the session's next call, or NULL if they fail. */
const char* placegraph_ask(placegraph_session* session, const char* request, double t);

/* Why this thread's last call failed. */
const char* placegraph_error(void);

void placegraph_close(placegraph_session* session);

#ifdef __cplusplus
}
#endif

#endif
