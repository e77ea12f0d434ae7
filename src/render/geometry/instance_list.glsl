// A list of instances that starts with the arguments of a dispatch over it, in workgroups of 256.
#define INSTANCE_LIST(name) uvec3 name##Groups; uint name##Count; uint name[]
#define APPEND_TO_LIST(name, instance)                     \
  {                                                        \
    uint place = atomicAdd(name##Count, 1);                \
    name[place] = instance;                                \
    if (place % 256 == 0) atomicAdd(name##Groups.x, 1);    \
  }
