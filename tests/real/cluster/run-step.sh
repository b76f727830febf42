# Runs one step of an image's build. It must be started in mount and PID namespaces of its own.
# Arguments: the image's layers (top first, joined by colons), the new layer, a scratch folder, and the command.
set -eu
layers=$1 new_layer=$2 scratch=$3
shift 3
cd "$scratch"

# What the step needs from the host is a lower layer, so none of it ends up in the image.
mkdir -p host/etc host/dev host/proc work root
cp /etc/resolv.conf /etc/hosts host/etc/

# Without redirects and metadata-only copies, the new layer holds whole files and can be packed by itself.
mount -t overlay overlay root \
    -o "lowerdir=host:$layers,upperdir=$new_layer,workdir=work,redirect_dir=off,metacopy=off,index=off"
mount -t proc proc root/proc
mount -t tmpfs tmpfs root/tmp
mount -t tmpfs tmpfs root/dev
for device in null zero random urandom; do
    touch "root/dev/$device"
    mount --bind "/dev/$device" "root/dev/$device"
done
exec chroot root "$@"
