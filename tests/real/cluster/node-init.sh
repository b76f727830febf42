# The first process of a node. It must be started in a full set of namespaces of its own.
# Arguments: the node's name, address and folder, the cluster's folder, and CONTROLLERS:PATH for each cgroup hierarchy.
set -eu
name=$1 address=$2 folder=$3 cluster=$4
shift 4

# The node may write to the cluster's folder and to its own /var and /run, but not to the host's root.
mount --bind "$cluster" "$cluster"
mount --bind "$folder/var/lib" /var/lib
mount --bind "$folder/var/log" /var/log
mount -t tmpfs tmpfs /run
mount -o remount,bind,ro /
export TMPDIR=/run PATH="$folder/bin:$PATH"
cd "$folder"

# Mounted anew, /sys shows the node's own links, and each hierarchy has the node's cgroup as its root.
umount --recursive /sys
mount -t sysfs -o ro sysfs /sys
mount -t tmpfs tmpfs /sys/fs/cgroup
for hierarchy in "$@"; do
    mkdir "${hierarchy#*:}"
    mount -t cgroup -o "${hierarchy%%:*}" cgroup "${hierarchy#*:}"
done

# Of the kernel's settings, only the network's belong to the node.
echo "$name" > /proc/sys/kernel/hostname
echo 1 > /proc/sys/net/ipv4/ip_forward
mount --bind /proc/sys/net /proc/sys/net
mount --rbind /proc/sys /proc/sys
mount -o remount,bind,ro /proc/sys

# The kubelet insists on these host-wide values, so it is shown plain files that hold them.
pretend() {
    file=$(mktemp)
    echo "$2" > "$file"
    mount --bind "$file" "/proc/sys/$1"
}
pretend vm/overcommit_memory 1
pretend vm/panic_on_oom 0
pretend kernel/panic 10
pretend kernel/panic_on_oops 1
pretend kernel/keys/root_maxkeys 1000000
pretend kernel/keys/root_maxbytes 25000000
# A new boot ID makes the kubelet report a reboot.
pretend kernel/random/boot_id "$(cat /proc/sys/kernel/random/uuid)"

mount --make-rshared /

containerd --config=containerd.toml >> "$cluster/$name-containerd.log" 2>&1 &
kube-proxy --config=kube-proxy.yaml >> "$cluster/$name-kube-proxy.log" 2>&1 &
# Like systemd, start the kubelet again whenever it ends. It does so if containerd does not answer yet.
while true; do
    kubelet --config=kubelet.yaml --kubeconfig=kubelet.kubeconfig --node-ip="$address" || sleep 1
done
