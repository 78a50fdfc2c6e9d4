#include "formats/writing/permissions.h"

#include <endian.h>
#include <errno.h>
#include <linux/limits.h>
#include <linux/posix_acl.h>
#include <linux/posix_acl_xattr.h>
#include <stdint.h>
#include <string.h>
#include <sys/xattr.h>
#include <unistd.h>

#define POSIX_ACL "system.posix_acl_access"
#define NFS_ACL "system.nfs4_acl"

/* The value of an extended attribute. Its length is negative if it could not be read. */
typedef struct {
  ssize_t length;
  char bytes[XATTR_SIZE_MAX];
} Attribute;

static bool get_attribute(const char *path, const char *name, Attribute *attribute) {
  attribute->length = getxattr(path, name, attribute->bytes, sizeof attribute->bytes);
  return attribute->length >= 0;
}

static bool set_attribute(int descriptor, const char *name, const Attribute *attribute) {
  return fsetxattr(descriptor, name, attribute->bytes, (size_t)attribute->length, 0) == 0;
}

static bool was_absent(void) { return errno == ENODATA || errno == ENOTSUP; }

/* A user's notes and SELinux's label. The other attributes vouch for the old content, or belong to
 * the file system. */
static void copy_labels(const char *old_path, int descriptor) {
  char names[XATTR_LIST_MAX];
  ssize_t length = listxattr(old_path, names, sizeof names);
  for (ssize_t at = 0; at < length; at += (ssize_t)strlen(names + at) + 1) {
    const char *name = names + at;
    bool is_label =
        strncmp(name, "user.", strlen("user.")) == 0 || strcmp(name, "security.selinux") == 0;
    Attribute label;
    if (is_label && get_attribute(old_path, name, &label))
      (void)set_attribute(descriptor, name, &label);
  }
}

/* Only some users may give a file away. Returns whether the group, at least, is the old one. */
static bool copy_owners(const struct stat *old, int descriptor) {
  return fchown(descriptor, old->st_uid, old->st_gid) == 0 ||
         fchown(descriptor, (uid_t)-1, old->st_gid) == 0;
}

/* When the group changes, the new one gets no rights. The members of the old one now count among
 * the others, who therefore keep only the rights that the old group had too. */
static mode_t mode_for_other_group(mode_t mode) {
  return (mode & S_IRWXU) | (mode & mode >> 3 & S_IRWXO);
}

/* The same for a list, in which the group's entry comes before that of the others. The group bits
 * of the mode are then a mask over the group's rights. */
static void adapt_to_other_group(Attribute *acl, mode_t mode) {
  struct posix_acl_xattr_entry entry;
  unsigned group_rights = mode >> 3 & S_IRWXO;
  for (size_t at = sizeof(struct posix_acl_xattr_header); at + sizeof entry <= (size_t)acl->length;
       at += sizeof entry) {
    memcpy(&entry, acl->bytes + at, sizeof entry);
    unsigned tag = le16toh(entry.e_tag), rights = le16toh(entry.e_perm);
    if (tag == ACL_GROUP_OBJ) group_rights &= rights, rights = 0;
    if (tag == ACL_OTHER) rights &= group_rights;
    entry.e_perm = htole16((uint16_t)rights);
    memcpy(acl->bytes + at, &entry, sizeof entry);
  }
}

bool permissions_copy(const char *old_path, const struct stat *old, int descriptor) {
  copy_labels(old_path, descriptor);
  bool same_group = copy_owners(old, descriptor);
  Attribute acl;
  if (get_attribute(old_path, POSIX_ACL, &acl)) {
    if (!same_group) adapt_to_other_group(&acl, old->st_mode);
    return set_attribute(descriptor, POSIX_ACL, &acl); /* which sets the mode too */
  }
  /* The new file may have a list from its folder's default, which the old one did not have. */
  if (!was_absent() || (fremovexattr(descriptor, POSIX_ACL) != 0 && !was_absent())) return false;
  /* Only some file systems have modes. */
  (void)fchmod(descriptor, same_group ? old->st_mode & 0777 : mode_for_other_group(old->st_mode));
  return !same_group || !get_attribute(old_path, NFS_ACL, &acl) ||
         set_attribute(descriptor, NFS_ACL, &acl);
}
