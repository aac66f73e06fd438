/* guide REQUEST WIDTH HEIGHT [OPTIONS]: reads RGB frames, five a second, and prints each reply. */
#include <placegraph/c.h>
#include <stdio.h>
#include <stdlib.h>

int main(int count, char** arguments) {
  if (count < 4) return 2;
  const int width = atoi(arguments[2]), height = atoi(arguments[3]);
  const size_t step = 3 * (size_t)width, size = step * height;
  void* pixels = malloc(size);
  placegraph_session* session = placegraph_open(count > 4 ? arguments[4] : NULL);
  const char* reply = session ? placegraph_ask(session, arguments[1], 0) : NULL;
  for (int frame = 0; reply && pixels && fread(pixels, size, 1, stdin) == 1; ++frame) {
    reply = placegraph_see(session, pixels, size, "rgb8", width, height, step, frame / 5.0);
    if (reply) puts(reply); /* An app speaks its "say", and then asks {"spoken": ID}. */
  }
  const int status = reply ? 0 : 1;
  if (!reply) fprintf(stderr, "%s\n", placegraph_error());
  placegraph_close(session);
  free(pixels);
  return status;
}
