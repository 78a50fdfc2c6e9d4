/* Keeping two searches from writing one result file.
 *
 * Each save replaces the file, so the lock is on a hidden file beside it, and readers never meet
 * it. The system ends the lock when its holder dies, so a lock file that is left over does no harm.
 * The holder removes that file before it lets go. Whoever had opened it by then has locked a file
 * without a name, sees that, and starts again. */
#include "binding/topics.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sha2.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
  int descriptor; /* -1 unless the lock is held */
  char path[PATH_MAX];
} FileLock;

typedef enum {
  LOCK_TAKEN,
  LOCK_IN_USE,
  LOCK_UNSUPPORTED,
  LOCK_NEEDLESS, /* the folder cannot be written, so no save can replace the file */
} LockOutcome;

/* Follows symbolic links. The target of one that dangles is created, empty, to learn its name. */
static bool resolve(const char *path, char target[PATH_MAX]) {
  struct stat status;
  if (lstat(path, &status) != 0) return snprintf(target, PATH_MAX, "%s", path) < PATH_MAX;
  if (stat(path, &status) != 0) {
    int created = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    if (created >= 0) (void)close(created);
  }
  return realpath(path, target) && stat(target, &status) == 0 && S_ISREG(status.st_mode);
}

/* The lock file is named by a digest, since the file's own name may leave no room for more. */
static bool find_lock_path(const char *path, char lock_path[PATH_MAX]) {
  if (!resolve(path, lock_path)) return false;
  char *slash = strrchr(lock_path, '/'), *name = slash ? slash + 1 : lock_path;
  char digest[SHA256_DIGEST_STRING_LENGTH];
  SHA256Data((const uint8_t *)name, strlen(name), digest);
  size_t room = (size_t)(lock_path + PATH_MAX - name);
  return (size_t)snprintf(name, room, ".life-%.16s.lock", digest) < room;
}

/* NFS locks only what is open for writing, but another user's lock file may allow only reading. */
static int open_lock_file(const char *path) {
  int flags = O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK;
  int descriptor = open(path, flags | O_RDWR | O_CREAT, 0666);
  return descriptor >= 0 ? descriptor : open(path, flags | O_RDONLY);
}

static bool has_name(int descriptor, const char *path) {
  struct stat opened, named;
  return fstat(descriptor, &opened) == 0 && stat(path, &named) == 0 &&
         opened.st_ino == named.st_ino;
}

static LockOutcome take_lock(FileLock *lock) {
  for (;;) {
    int descriptor = open_lock_file(lock->path);
    if (descriptor < 0) return LOCK_NEEDLESS;
    int failure = flock(descriptor, LOCK_EX | LOCK_NB) == 0 ? 0 : errno;
    if (!failure && has_name(descriptor, lock->path)) {
      lock->descriptor = descriptor;
      return LOCK_TAKEN;
    }
    (void)close(descriptor);
    if (failure) return failure == EWOULDBLOCK ? LOCK_IN_USE : LOCK_UNSUPPORTED;
  }
}

static void release_lock(void *context) {
  const FileLock *lock = context;
  if (lock->descriptor < 0) return;
  (void)unlink(lock->path);
  (void)close(lock->descriptor);
}

/* core.lockFile(path): a value that holds the lock until it is closed, and the outcome's name. */
static int lock_file(lua_State *L) {
  static const char *const names[] = {"taken", "in use", "unsupported", "needless"};
  const char *path = check_path(L, 1);
  FileLock *lock = memory_push_owner(L, sizeof *lock, release_lock);
  lock->descriptor = -1;
  lua_pushstring(L, names[find_lock_path(path, lock->path) ? take_lock(lock) : LOCK_NEEDLESS]);
  return 2;
}

void open_file_lock(lua_State *L) {
  static const luaL_Reg private[] = {{"lockFile", lock_file}, {0}};
  topic_add_functions(L, CORE, private);
}
