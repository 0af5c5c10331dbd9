/* How each server is doing, for the others and for `admin status`. */
#pragma once

#include "server/core/cluster/cluster.h"

/* Its texts live in the pool. */
ServerStatus status_describe(const Cluster *cluster, Pool *pool);

ClusterHandler handle_admin_status;
